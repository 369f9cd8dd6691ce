// What to make of a game of one simultaneous move.
import {Refusal} from './api.js';
import {bars, dataTable, facts, firstOf, ranking} from './charts.js';
import {control, folded, moreRules} from './controls.js';
import {aside, h} from './dom.js';
import {amount, approx, chance, isZero, percent} from './figures.js';
import {withFiles} from './file_box.js';
import {TABLE_READING} from './form.js';
import {answerPanel, detailPanel, notesPanel, questionPanel} from './panels.js';
import {sharingPanel} from './sharing.js';
import {simulationPanel} from './simulation.js';
import {counted, listed} from './words.js';

const READING = ['win-rates', ...TABLE_READING];
const PLAYERS = {row: 'You, choosing a row', column: 'Your opponent, choosing a column'};

/** @param {Answer} answer */
const mixesOf = (answer) => /** @type {Record<Side, Numbers>} */ (answer.strategies);

/** @param {string[]} names */
const inShort = (names) => (names.length > 4 ? counted(names.length, 'option') : listed(names));

/** @param {Numbers} mix */
const byShare = (mix) => Object.entries(mix).sort(([, a], [, b]) => approx(b) - approx(a));

/**
 * One side will do where both have the same advice.
 * @param {Answer} answer @returns {Side[]}
 */
function sidesOf(answer) {
  const advice = (/** @type {Side} */ side) =>
    JSON.stringify([
      mixesOf(answer)[side],
      answer.analysis?.dominated[side],
      answer.analysis?.ranges?.[side],
    ]);
  return advice('row') === advice('column') ? ['row'] : ['row', 'column'];
}

/**
 * Whether some best mix plays an option. Nothing where the game is too large to tell.
 * @param {Answer} answer @param {Side} side @param {string} name
 */
function hasAPlace(answer, side, name) {
  if (!isZero(mixesOf(answer)[side][name])) return true;
  if (answer.analysis?.unique[side]) return false;
  const most = answer.analysis?.ranges?.[side][name].most;
  return most && !isZero(most);
}

/**
 * Only a game that is the same for both players has one. It is balanced if a best mix plays all options alike.
 * @param {Answer} answer @returns {[string, string] | undefined} a verdict, and its reason
 */
function balance(answer) {
  if (answer.analysis?.transitive === undefined) return undefined;
  const shares = byShare(mixesOf(answer).row);
  const names = shares.map(([name]) => name);
  const [[first, most], [, least]] = [shares[0], shares[shares.length - 1]];
  const useless = names.filter((name) => hasAPlace(answer, 'row', name) === false);
  if (useless.length > 0)
    return [
      'It is not balanced',
      `${inShort(useless)} ${useless.length > 1 ? 'are' : 'is'} never worth playing`,
    ];
  if (most.exact === least.exact || answer.analysis.transitive)
    return ['It is balanced', 'no option is better than another'];
  if (names.some((name) => !hasAPlace(answer, 'row', name)))
    return ['It may not be balanced', 'there are too many options to tell whether each has a use'];
  const usage = answer.analysis.unique.row
    ? `but ${first} is played ${percent(most, 0)} of the time`
    : 'in some best mix';
  return ['It is playable', `every option has a use, ${usage}`];
}

/** @param {Answer} answer */
function whatToPlay(answer) {
  const used = byShare(mixesOf(answer).row).flatMap(([name, share]) => (isZero(share) ? [] : [name]));
  if (answer.analysis?.unique.row) return `${used.length === 1 ? 'Always play' : 'Mix'} ${inShort(used)}`;
  return `One best way is to ${used.length === 1 ? 'play' : 'mix'} ${inShort(used)}`;
}

/** @param {Answer} answer @param {boolean} asksOfBalance @returns {Summary} */
function summary(answer, asksOfBalance) {
  const {payoff} = answer.expectations;
  const sides = sidesOf(answer);
  const gaps = answer.read?.unknown ?? [];
  const names = Object.keys(mixesOf(answer).row);
  const blanks = new Map();
  for (const name of gaps.flat()) blanks.set(name, (blanks.get(name) ?? 0) + 1);
  const blank = names.filter((name) => blanks.get(name) === names.length - 1);
  if (blank.length > 0) {
    const body = h(
      'p',
      {},
      'With no rate at all, an option would pass for one that is even with everything.',
    );
    return {headline: `Give a win rate for ${inShort(blank)}`, body};
  }
  const verdict = balance(answer)?.join(': ');
  const [headline, second] =
    asksOfBalance && verdict ? [verdict, whatToPlay(answer)] : [whatToPlay(answer), verdict];
  const worth = answer.parameters.win_rates
    ? ['win at least ', chance('Your win rate', answer.outcomes.row_wins), ' of your games.']
    : ['get at least ', amount('Your payoff', payoff), ' on average.'];
  const chart = sides.map((side) =>
    h(
      'div',
      {class: 'mix'},
      sides.length > 1 && h('h3', {}, PLAYERS[side]),
      bars(byShare(mixesOf(answer)[side]), side === 'row' ? 'warm' : 'cool'),
    ),
  );
  const promise = h('p', {}, 'Whatever your opponent does, you then ', worth);
  const more = second && h('p', {}, `${second}.`);
  const caveats = [
    gaps.length > 0 && aside(`This takes ${counted(gaps.length, 'match-up')} with no rate as even.`),
    asksOfBalance &&
      !verdict &&
      aside('The two players do not face the same choice, so there is no verdict on balance.'),
  ];
  return {headline, body: [asksOfBalance && verdict ? [more, chart] : [chart, promise, more], caveats]};
}

/**
 * Why an option that is not played has no place in the mix. Nothing if it may have one.
 * @param {Answer} answer @param {Side} side @param {string} name
 */
function reason(answer, side, name) {
  const dominated = answer.analysis?.dominated[side] ?? {};
  const better = Object.prototype.hasOwnProperty.call(dominated, name) && dominated[name];
  if (!better)
    return (
      hasAPlace(answer, side, name) === false &&
      'No best mix has room for it: a good opponent could exploit it.'
    );
  const parts = Object.entries(better);
  const mixed = `a mix of ${listed(parts.map(([option, share]) => `${percent(share, 0)} ${option}`))}`;
  return `Whatever the other player does, ${parts.length === 1 ? parts[0][0] : mixed} is at least as good.`;
}

/** @param {Answer} answer */
function useless(answer) {
  const sides = sidesOf(answer);
  const idle = sides.flatMap((side) =>
    Object.entries(mixesOf(answer)[side]).flatMap(([name, share]) =>
      isZero(share) ? [{side, name, why: reason(answer, side, name)}] : [],
    ),
  );
  const known = idle.filter(({why}) => why);
  const unknown = idle.filter(({side, name, why}) => !why && hasAPlace(answer, side, name) === undefined);
  if (known.length + unknown.length === 0)
    return aside('Nothing. Every option has a place in some best mix.');
  const item = (/** @type {typeof idle[0]} */ {side, name, why}) =>
    h('li', {}, h('strong', {}, name), sides.length > 1 && h('span', {class: 'badge'}, side), aside(why));
  return [
    firstOf(known, 20, (shown) => h('ul', {class: 'stack'}, shown.map(item))),
    unknown.length > 0 &&
      aside(
        `This mix leaves out ${inShort(unknown.map(({name}) => name))}. `,
        'The game is too large to tell whether another best mix has room for them.',
      ),
  ];
}

/** @param {Answer} answer */
function leeway(answer) {
  const {unique, ranges} = answer.analysis ?? {};
  const loose = sidesOf(answer).filter((side) => !unique?.[side]);
  if (loose.length === 0) return null;
  if (!ranges) return aside('More than one mix is best, but the game is too large to say how far they vary.');
  return [
    aside('More than one mix is best. Across them all, each option takes a share between these.'),
    loose.map((side) =>
      dataTable(
        [PLAYERS[side], 'Least', 'Most'],
        Object.entries(ranges[side]).map(([name, {least, most}]) => [
          name,
          chance(`${name}, at least`, least),
          chance(`${name}, at most`, most),
        ]),
      ),
    ),
  ];
}

/** @param {Answer} answer */
const exploit = ({against, parameters}) =>
  against && [
    aside(
      `What each option earns against those habits${parameters.win_rates ? ', as wins less losses' : ''}.`,
    ),
    against.payoffs && ranking(against.payoffs, 1),
    facts([
      ['The best reply earns', against.best_payoff],
      ['The safe mix earns', against.optimal_payoff],
    ]),
  ];

/**
 * A whole screen, but for the controls that give the game.
 * @param {Form} form @param {() => Child} source @param {boolean} asksOfBalance before it asks what to play
 */
export function adviceScreen(form, source, asksOfBalance) {
  /** @param {Settings} changes */
  const asked = (changes) => {
    const settings = form.settingsFor([form.game, 'arithmetic'], changes);
    return withFiles(
      form,
      {game: form.game, settings},
      form.game === 'matrix' ? {text: 'Give your game'} : {},
    );
  };
  // Habits that name no option, as after a renaming, spoil only their own card.
  const question = () => asked({analyse: 'true', against: ''});
  const habits = () => {
    const own = asked({});
    return form.settings.against && !(own instanceof Refusal) ? own : undefined;
  };
  return {
    answer: answerPanel(form, question, (/** @type {Answer} */ answer) => summary(answer, asksOfBalance)),
    controls: [
      source(),
      control(form, 'against'),
      moreRules(form, ['variant', 'size', 'analyse', 'against', ...READING]),
      form.game === 'matrix' && folded(form, 'How to read a table', READING),
    ],
    more: [
      detailPanel(form, 'What is useless, and why', useless),
      detailPanel(form, 'Room to vary', leeway),
      questionPanel(form, "Against your opponent's habits", habits, exploit),
      notesPanel(form, 'Good to know'),
      simulationPanel(form, question),
      sharingPanel(form, () => asked({analyse: 'true'})),
    ],
  };
}
