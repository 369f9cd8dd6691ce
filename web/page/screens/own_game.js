import {panelsOfAnyGame} from '../any_game.js';
import {GENERAL, moreRules} from '../controls.js';
import {aside, fold, h, icon} from '../dom.js';
import {examples, fileBox, withFiles} from '../file_box.js';
import {samples} from '../samples.js';
import {addressOf, recall} from '../store.js';

const EXAMPLES = {'serve.json': 'Tennis', 'craps.json': 'Craps', 'kuhn.json': 'Kuhn poker'};

/** A piece of a file, and what it means. */
const KEYS = [
  ['"start": "first"', 'The state in which play begins.'],
  [
    '"states": {"first": {…}, …}',
    'Every position, by a name of your own. Each has just one of the next five keys.',
  ],
  [
    '"chance": [["1/6", "won"], ["5/6", "lost"]]',
    'Luck decides where play goes. The chances add up to exactly 1.',
  ],
  [
    '"max": {"bold": "here", "safe": "there"}',
    'The player who wants a high payoff picks a move. Each leads to a state.',
  ],
  ['"min": {…}', 'The same, for the player who wants it low.'],
  [
    '"simultaneous": {"rows": ["a", "b"], "columns": ["x", "y"], "next": [["won", "lost"], ["lost", "won"]]}',
    'Both pick at once. The rows want a high payoff.',
  ],
  ['"outcome": "win", "payoff": 1', 'The game ends. The payoff is 0 if you leave it out.'],
  ['"measures": {"turns": 1}', 'In any state: whole numbers that are added at each visit, and averaged.'],
  [
    '"sees": "a king"',
    'Beside a choice: what its player sees, if not everything. States that look alike are played alike.',
  ],
  ['"objective": "turns"', 'Beside the start: a measure whose total is added to the payoff.'],
];

const key = () =>
  fold(
    'How to write a game',
    aside('Change an example, and keep its "format". Play may come back to a state.'),
    h(
      'dl',
      {class: 'key'},
      KEYS.map(([piece, meaning]) => [h('dt', {}, h('code', {}, piece)), h('dd', {}, meaning)]),
    ),
  );

/**
 * Opens Check on this game, with any results that it had for one.
 * @param {Form} form
 */
async function checkResults(form) {
  const {text = ''} = (await recall('check', 'graph')) ?? {};
  const settings = {game: 'graph', ...form.settingsFor(['graph']), source: form.value('text'), text};
  location.hash = addressOf('check', settings);
}

/** @type {View} */
export const ownGame = {
  title: 'What is your game worth?',
  tab: 'Your game',
  icon: 'tree',
  games: ['graph'],
  starter: () => ({text: samples['serve.json']}),
  game: () => 'graph',
  build(form) {
    const question = () =>
      withFiles(
        form,
        {game: 'graph', settings: form.settingsFor(['graph', ...GENERAL])},
        {text: 'Give your game'},
      );
    const restart = () =>
      h(
        'div',
        {class: 'chips'},
        h('button', {onclick: () => form.set({at: ''})}, `Play starts at “${form.value('at')}”. Undo`),
      );
    const actions = h(
      'button',
      {class: 'button', onclick: () => checkResults(form)},
      icon('verdict'),
      'Check results against it',
    );
    return {
      ...panelsOfAnyGame(form, question),
      controls: [
        examples(form, EXAMPLES),
        fileBox(form, {
          label: 'Your game',
          hint: "Its states as JSON, or Gambit's .efg. Paste it or drop it here.",
          actions,
        }),
        form.section(
          () => [form.value('at')],
          () => form.value('at') && restart(),
        ),
        key(),
        moreRules(form, [], GENERAL),
      ],
    };
  },
};
