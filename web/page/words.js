// The page's words for the program's names. A name that is not here is shown as it is spelt.

/**
 * Each option's label and hint. One that differs between games is under GAME/OPTION.
 * @type {Map<string, string[]>}
 */
const OPTIONS = new Map(
  Object.entries({
    against: [
      "The opponent's habits",
      'If you know them: options and how often each comes, as in A=50, B=30',
    ],
    alesia: ['Only a push off the line wins', 'Otherwise it is enough to end up ahead'],
    alice: ["Alice's points", ''],
    'allow-skip': ['The village may skip a vote', 'It does so whenever that raises its chance'],
    alpha: ['Chance of a false alarm', 'How often a correct simulator may fail'],
    arithmetic: ['Numbers', 'Bounds are quicker for a large game, and as sure'],
    at: ['Start from', 'The name of a position'],
    'attack-bonus': ["Bonus on the attacker's dice", 'From the highest die down, such as 1 or 1,1'],
    'attack-dice': ["The attacker's dice", 'The most in one throw'],
    'attack-sides': ["Sides on the attacker's dice", ''],
    attackers: ['Attacking armies', ''],
    balance: ['Find the fairest number of wolves', ''],
    betrayal: ['Betrayal', 'How readily a wolf votes for a wolf: 0 is never, and 1 as for anyone'],
    blind: ['Blind', 'Bids are never shown, only who took each round'],
    bloc: ['Wolves vote as one', ''],
    bob: ["Bob's points", ''],
    capitals: ['Capitals', 'The territories that defend with an extra die, such as 2 or 1,3'],
    captain: ['Captain', "One player's vote counts twice"],
    catch: ['Chance to catch a wolf', 'On each day, such as 40%'],
    cleared: ['Known to be innocent', 'The seer first, if she lives'],
    columns: ['Names of the columns', 'In order, such as outcome,count. An empty name skips a column'],
    counting: ['The attacking armies are', 'One army must stay at home'],
    'data-shape': ['The rows are', ''],
    defence: ['The defender throws', "He sees the attacker's dice first"],
    'defend-bonus': ["Bonus on the defender's dice", 'A bunker is 1, a fortification 1,1 and a shortage -1'],
    'defend-dice': ["The defender's dice", 'The most in one throw'],
    'defend-sides': ["Sides on the defender's dice", ''],
    defenders: ['Defending armies', ''],
    detect: ['Error to catch', 'Results pass only if they are enough to show a chance that is this far off'],
    given: ['Given the outcome', 'Averages then count only the games that end so'],
    header: ['The first row has names', ''],
    lead: ["Alice's lead", 'In rounds, at the start. Below 0, Bob leads'],
    map: [
      'Names to change',
      'One on each line, such as won=wolves_win. With nothing after the =, a column is left out',
    ],
    'min-bid': ['Least bid', 'A player with less bids all that is left'],
    names: ['The first column has names', ''],
    objective: ['Play for', 'The name of a measure, whose total is added to the payoff'],
    observed: ['Figures, in place of a file', 'One on each line, such as wolves_win=53%'],
    players: ['Players', 'Wolves included'],
    points: ['Points each', 'The same for both'],
    position: ["The wrestler's place", '0 is the middle, and Alice pushes him up'],
    'quiet-rounds': [
      'Quiet rounds to end',
      'With no fixed rounds, the game ends once both bid 0 this often in a row',
    ],
    'retreat-at': ['Retreat at', 'The attack stops with this many armies left'],
    roles: ['Special cards', ''],
    'bidding/rounds': ['Rounds', ''],
    'risk/rounds': ['Most throws', 'The attack stops after this many'],
    shape: ['The table holds', ''],
    'oshi-zumo/size': ['Steps to each edge', ''],
    'rps/size': ['Options', ''],
    source: ['The game', ''],
    spent: ['The witch has used', ''],
    start: ['Next comes', ''],
    'summary-columns': ['Columns of totals', 'At the right, to be left out'],
    'summary-rows': ['Rows of totals', 'At the foot, to be left out'],
    suspicion: [
      'Suspicion',
      'Extra weight against those who lynched a villager yesterday and the day before, such as 2,1',
    ],
    'target-odds': ['Chance wanted', 'To find how many armies you need, such as 90%'],
    territory: [
      'Rules for one territory',
      'One on each line, such as 2:defend-bonus=1 for the second. There are also defend-dice, defend-sides, ' +
        'ties=attacker, and leave for the armies that stay there',
    ],
    text: ['The file', ''],
    threshold: ['Threshold', "He throws one die if the attacker's second is above this"],
    tie: ['If the vote is tied', ''],
    ties: ['A tie goes to the', ''],
    trials: ['Games played', 'If the results do not say'],
    villagers: ['Villagers', 'All who are not wolves, in place of the number of players'],
    vote: ['The village lynches', ''],
    win: ['The wolves win when', ''],
    'win-rates': ['The cells are win rates', ''],
    'witch-heals': ['The witch saves', ''],
    'witch-poisons': ['The witch poisons', ''],
    wolves: ['Wolves', ''],
  }),
);

const CHOICES = new Map(
  Object.entries({
    'arithmetic=auto': 'As suits',
    'arithmetic=exact': 'Fractions',
    'counting=fighting': 'Those that can fight',
    'counting=territory': 'All on my territory',
    'data-shape=trials': 'One game each',
    'data-shape=histogram': 'Counts of each result',
    'data-shape=flags': 'One game each, as yes or no',
    'data-shape=cross-table': 'Counts by length of game',
    'data-shape=runs': 'Runs that add up',
    'defence=max': 'All his dice',
    'defence=one': 'One die',
    'defence=threshold': 'By a threshold',
    'defence=optimal': 'His best choice',
    'game=graph': 'Your own game',
    'game=matrix': 'A table of match-ups or payoffs',
    'game=risk-roll': 'Risk, one exchange of dice',
    'game=rps': 'Rock, paper, scissors',
    'game=oshi-zumo': 'Oshi-Zumo',
    'shape=pairs': "Both players' payoffs",
    'shape=sized': 'Its size, then payoffs',
    'shape=long': 'A line for each cell',
    'shape=chart': 'A chart of win rates',
    'shape=games': 'A line for each game',
    'shape=match-ups': 'A line for each match-up',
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
    'witch-heals=first': 'The first victim',
    'witch-heals=self': 'Only herself',
    'witch-poisons=dying': 'As she dies',
    'witch-poisons=first': 'On night one',
  }),
);

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * "Wolves win" for wolves_win. Only for the program's names: a person's own are never changed.
 * @param {string} name
 */
export const spoken = (name) => capitalised(name.replace(/[-_]/g, ' '));

/** @param {string} game @param {string} name of one of its outcomes or measures */
export const nameIn = (game, name) =>
  game === 'graph' && !['never_ends', 'payoff'].includes(name) ? name : spoken(name).replace('=', ': ');

/** @param {string} game @param {string} option */
const wordsFor = (game, option) => OPTIONS.get(`${game}/${option}`) ?? OPTIONS.get(option);

/** @param {string} game @param {string} option */
export const labelOf = (game, option) => wordsFor(game, option)?.[0] ?? spoken(option);

/** @param {string} game @param {string} option @returns {string | undefined} nothing for a new option */
export const hintOf = (game, option) => wordsFor(game, option)?.[1];

/** @param {string} option @param {string} choice */
export const choiceLabel = (option, choice) => CHOICES.get(`${option}=${choice}`) ?? spoken(choice);

/** @param {number} count @param {string} one @param {string} [many] */
export const counted = (count, one, many = `${one}s`) =>
  `${count.toLocaleString('en')} ${count === 1 ? one : many}`;

/** @param {string[]} items */
export const listed = (items) =>
  items.length > 1 ? `${items.slice(0, -1).join(', ')} and ${items[items.length - 1]}` : items.join('');
