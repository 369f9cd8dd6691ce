// The page's words for the program's names. A name that is not here is shown as it is spelt.

const LABELS = new Map(
  Object.entries({
    against: "The opponent's habits",
    alice: "Alice's points",
    'allow-skip': 'The village may skip a vote',
    alpha: 'Chance of a false alarm',
    at: 'Start from',
    attackers: 'Attacking armies',
    balance: 'Find the fairest number of wolves',
    bloc: 'Wolves vote as one',
    bob: "Bob's points",
    catch: 'Chance to catch a wolf',
    cleared: 'Known to be innocent',
    counting: 'The attacking armies are',
    data: 'Results',
    defenders: 'Defending armies',
    file: 'Game',
    given: 'Given the outcome',
    header: 'The first row has names',
    names: 'The first column has names',
    map: 'Rename',
    objective: 'Play for',
    roles: 'Special cards',
    spent: 'The witch has used',
    start: 'Next comes',
    territory: 'Rules for one territory',
    trials: 'Games played',
    win: 'The wolves win when',
    'counting=fighting': 'Those that can fight',
    'counting=territory': 'All on my territory',
    'defence=max': 'All the dice',
    'defence=one': 'One die',
    'defence=threshold': 'By a threshold',
    'defence=optimal': 'The best choice',
    'game=risk-roll': 'Risk, one exchange of dice',
    'game=rps': 'Rock, paper, scissors',
    'game=oshi-zumo': 'Oshi-Zumo',
    'tie=none': 'Nobody is lynched',
    'tie=random': 'Draw lots',
    'variant=classic': 'Rock, paper, scissors',
    'variant=lizard-spock': '…lizard, Spock',
    'variant=mom-chocolate': '…mom, chocolate',
    'variant=pennies': 'Matching pennies',
    'variant=well': '…and the well',
    'vote=uniform': 'At random',
    'vote=constant': 'Fixed chance',
    'win=elimination': 'No villager lives',
    'win=parity': 'They are as many',
  }),
);

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * "Wolves win" for wolves_win.
 * @param {string} name
 */
export const spoken = (name) => capitalised(name.replace(/[-_]/g, ' '));

/** @param {string} option */
export const labelOf = (option) => LABELS.get(option) ?? spoken(option);

/** @param {string} option @param {string} choice */
export const choiceLabel = (option, choice) => LABELS.get(`${option}=${choice}`) ?? spoken(choice);

/** @param {number} count @param {string} one @param {string} [many] */
export const counted = (count, one, many = `${one}s`) =>
  `${count.toLocaleString('en')} ${count === 1 ? one : many}`;

/** @param {string[]} items */
export const listed = (items) =>
  items.length > 1 ? `${items.slice(0, -1).join(', ')} and ${items[items.length - 1]}` : items.join('');

/**
 * A message of the server's, with each `option=value` as the page labels it.
 * @param {string} text @param {Option[]} options
 */
export function reworded(text, options) {
  const cause = text.replace(/^no row of this table is a game: /, ''); // the page asks for tables unseen
  const sentence = cause.replace(/`([a-z-]+)(?:=([^`]*))?`/g, (whole, name, value) => {
    if (name === 'target-odds' && value) return 'such a chance';
    if (['simulate', 'table', 'check'].includes(name)) return `“oddsmith ${name}” on the command line`;
    if (!options.some((option) => option.name === name)) return whole.slice(1, -1);
    return `“${labelOf(name)}${value ? `: ${LABELS.get(`${name}=${value}`) ?? value}` : ''}”`;
  });
  return capitalised(sentence) + (/[.?]$/.test(sentence) ? '' : '.');
}
