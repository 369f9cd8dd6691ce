import {loadExample} from '../api.js';
import {bars, facts, ranking} from '../charts.js';
import {group, moreRules} from '../controls.js';
import {aside, h} from '../dom.js';
import {approx, decimal, isZero, percent} from '../figures.js';
import {fileBox} from '../file_box.js';
import {answerPanel, detailPanel, notesPanel} from '../panels.js';
import {sharingPanel} from '../sharing.js';
import {simulationPanel} from '../simulation.js';
import {informationSets, mixOf, mixes} from '../strategies.js';
import {spoken} from '../words.js';

const GENERAL = ['given', 'arithmetic'];
const EXAMPLES = {'serve.json': 'Tennis', 'craps.json': 'Craps', 'kuhn.json': 'Kuhn poker'};

/** @param {Answer} answer */
function summary({outcomes, expectations, given}) {
  const possible = Object.entries(outcomes).filter(
    ([name, chance]) => name !== 'never_ends' || !isZero(chance),
  );
  const [[likeliest, itsChance]] = [...possible].sort(([, a], [, b]) => approx(b) - approx(a));
  const headline = expectations.payoff
    ? `The game is worth ${decimal(approx(expectations.payoff))}`
    : `Most likely: ${likeliest.replaceAll('_', ' ')}, ${percent(itsChance)}`;
  return {
    headline,
    brief: headline,
    body: [
      bars(possible.map(([name, chance]) => [spoken(name), chance])),
      facts(
        Object.entries(expectations)
          .slice(0, 12)
          .map(([name, mean]) => [
            `${spoken(name)}, on average${given && name !== 'payoff' ? `, given “${given}”` : ''}`,
            mean,
          ]),
      ),
    ],
  };
}

/**
 * The mover plays for the payoff that the game has, so that tells which end is best.
 * @param {Answer} answer
 */
function moves({moves: worths, expectations, parameters}) {
  if (!worths) return null;
  const values = Object.values(worths).map(approx);
  const distance = (/** @type {number} */ end) => Math.abs(end - approx(expectations.payoff));
  return [
    aside(
      `The payoff after each move${parameters.at ? ` at “${parameters.at}”` : ''}, with the best play from there on.`,
    ),
    ranking(worths, distance(Math.max(...values)) <= distance(Math.min(...values)) ? 1 : -1),
  ];
}

/** @param {Form} form @param {Answer} answer */
function strategy(form, {strategies = {}, information_sets: sets}) {
  if (sets) {
    return [
      aside('What to do, by all that a player has seen and done so far.'),
      informationSets(sets, {max: 'The first player', min: 'The second player'}),
    ];
  }
  const choices = Object.entries(strategies)
    .flatMap(([state, entry]) => {
      const mix = /** @type {Numbers} */ (entry);
      const isOnePlayers = Object.values(mix).every((share) => typeof share.exact === 'string');
      const sides = isOnePlayers ? {'': mix} : /** @type {Record<string, Numbers>} */ (entry);
      return Object.entries(sides).map(([side, own]) => ({state, side, own}));
    })
    .filter(({own}) => Object.keys(own).length > 1);
  const startAt = (/** @type {string} */ at) =>
    h('button', {class: 'link', 'data-key': `at ${at}`, onclick: () => form.set({at})}, at);
  return (
    choices.length > 0 && [
      aside('Tap a position to start from there.'),
      mixes(choices, ({state, side, own}) =>
        mixOf([startAt(state), side && `, ${side}`], own, side === 'column' ? 'cool' : 'warm'),
      ),
    ]
  );
}

/** @type {View} */
export const ownGame = {
  title: 'What is your game worth?',
  tab: 'Your game',
  icon: 'tree',
  starter: async () => ({text: await loadExample('serve.json')}),
  game: () => 'graph',
  build(form) {
    const question = () => ({
      game: 'graph',
      settings: form.settingsFor(['graph', ...GENERAL]),
      file: form.value('text'),
    });
    const examples = Object.entries(EXAMPLES).map(([file, label]) =>
      h('button', {onclick: async () => form.replace({text: await loadExample(file)})}, label),
    );
    const restart = () =>
      h(
        'div',
        {class: 'chips'},
        h('button', {onclick: () => form.set({at: ''})}, `Play starts at “${form.value('at')}”. Undo`),
      );
    return {
      answer: answerPanel(form, question, summary),
      controls: [
        group('Examples', 'chips', examples),
        fileBox(form, 'Your game', "Its states as JSON, or Gambit's .efg. Paste it or drop it here."),
        form.section(
          () => form.value('at'),
          () => form.value('at') && restart(),
        ),
        moreRules(form, [], GENERAL),
      ],
      more: [
        detailPanel(form, 'What each move is worth', moves),
        detailPanel(form, 'The best play', (/** @type {Answer} */ answer) => strategy(form, answer)),
        notesPanel(form, 'Good to know'),
        simulationPanel(form, question),
        sharingPanel(form, question),
      ],
    };
  },
};
