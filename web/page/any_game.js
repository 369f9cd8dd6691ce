// What can be said of a game with nothing known of it but its answer.
import {bars, facts, firstOf, ranking} from './charts.js';
import {aside, h} from './dom.js';
import {approx, decimal, isZero, percent} from './figures.js';
import {answerPanel, detailPanel, notesPanel} from './panels.js';
import {sharingPanel} from './sharing.js';
import {simulationPanel} from './simulation.js';
import {informationSets, mixOf, mixes} from './strategies.js';
import {nameIn} from './words.js';

/** @param {string} game @param {Answer} answer @returns {Summary} */
function summary(game, {outcomes, expectations, given, depends_on_strategies: depends}) {
  /** @type {[string, Num][]} */
  const possible = Object.entries(outcomes)
    .filter(([name, chance]) => name !== 'never_ends' || !isZero(chance))
    .map(([name, chance]) => [nameIn(game, name), chance]);
  const [[likeliest, itsChance]] = [...possible].sort(([, a], [, b]) => approx(b) - approx(a));
  const label = (/** @type {string} */ name) =>
    `${nameIn(game, name)}, on average${given && name !== 'payoff' ? `, given “${given}”` : ''}`;
  const means = firstOf(Object.entries(expectations), 12, (shown) =>
    facts(shown.map(([name, mean]) => [label(name), mean])),
  );
  return {
    headline: expectations.payoff
      ? `The game is worth ${decimal(approx(expectations.payoff))}`
      : `Most likely is “${likeliest}”, at ${percent(itsChance)}`,
    body: depends
      ? [
          means,
          aside('These are the chances under one best way to play. Others are worth the same:'),
          bars(possible),
        ]
      : [bars(possible), means],
  };
}

/**
 * The mover gets the payoff that the game has, so that tells which end is best.
 * @param {Answer} answer
 */
function moves({moves: worths, expectations, parameters}) {
  if (!worths) return null;
  const isForLess = Object.values(worths).some((worth) => approx(worth) > approx(expectations.payoff) + 1e-9);
  return [
    aside(
      `The payoff after each move${parameters.at ? ` at “${parameters.at}”` : ''}, with the best play from there on.`,
    ),
    ranking(worths, isForLess ? -1 : 1),
  ];
}

/** @param {InformationSet[]} sets @param {Reply<Answer>} reply */
function hiddenPlay(sets, {players = {}, views = []}) {
  const labels = new Map(views.map(([player, view, label]) => [`${player} ${view}`, label]));
  const nameOf = (/** @type {InformationSet} */ {player, history}) =>
    history
      .map((item, at) => (at % 2 === 0 && labels.get(`${player} ${item}`)) || item || '(nothing)')
      .join(' › ');
  const names = {
    max: players.max === 'max' ? 'The first player' : players.max,
    min: players.min === 'min' ? 'The second player' : players.min,
  };
  return [
    aside('What to do, by all that a player has seen and done so far.'),
    informationSets(sets, names, nameOf),
  ];
}

/** @param {unknown} entry @returns {entry is Numbers} */
const isMix = (entry) => Object.values(Object(entry)).every((share) => typeof share?.exact === 'string');

/** @param {Form} form @param {Answer} answer @param {Reply<Answer>} reply */
function strategy(form, {strategies = {}, information_sets: sets}, reply) {
  if (sets) return hiddenPlay(sets, reply);
  const choices = Object.entries(strategies).flatMap(([state, entry]) =>
    Object.entries(isMix(entry) ? {'': entry} : Object(entry)).flatMap(([side, mix]) =>
      isMix(mix) && Object.keys(mix).length > 1 ? [{state, side, mix}] : [],
    ),
  );
  const mayStart = form.option('at') !== undefined;
  const heading = (/** @type {string} */ at) =>
    mayStart ? h('button', {class: 'link', 'data-key': `at ${at}`, onclick: () => form.set({at})}, at) : at;
  return (
    choices.length > 0 && [
      mayStart && aside('Tap a position to start from there.'),
      mixes(
        choices,
        ({state}) => state,
        ({state, side, mix}) =>
          mixOf([heading(state), side && `, ${side}`], mix, side === 'column' ? 'cool' : 'warm'),
      ),
    ]
  );
}

/**
 * A whole screen, but for its controls.
 * @param {Form} form @param {() => Question | Refusal} question
 */
export const panelsOfAnyGame = (form, question) => ({
  answer: answerPanel(form, question, (/** @type {Answer} */ answer) => summary(form.game, answer)),
  more: [
    detailPanel(form, 'What each move is worth', moves),
    detailPanel(form, 'The best play', (/** @type {Answer} */ answer, reply) =>
      strategy(form, answer, reply),
    ),
    notesPanel(form, 'Good to know'),
    simulationPanel(form, question),
    sharingPanel(form, question),
  ],
});
