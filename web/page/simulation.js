// Games that were played, beside what the exact odds expect.
import {Refusal} from './api.js';
import {dataTable} from './charts.js';
import {aside, h, icon} from './dom.js';
import {decimal} from './figures.js';
import {questionPanel} from './panels.js';
import {capitalised, counted, nameIn} from './words.js';

const GAMES = 10000;

/**
 * @param {string} game @param {Verdict} verdict @param {Cell[]} cells
 * @param {string[]} headings of the observed and the expected
 */
export function comparison(game, {trials, alpha, cells: all}, cells, headings) {
  return dataTable(
    ['Result', ...headings],
    cells.map(({name, mean, observed, expected, p_value: p}) => {
      const shown = (/** @type {number} */ number) =>
        mean ? decimal(number) : `${((100 * number) / trials).toFixed(2)}%`;
      return [
        [
          nameIn(game, name),
          mean && ', on average',
          !mean &&
            h(
              'span',
              {class: 'pair'},
              [observed, expected].map((count) => h('i', {'--share': count / trials})),
            ),
        ],
        [
          shown(observed),
          p < alpha / all.length && h('small', {class: 'warm'}, observed > expected ? 'too high' : 'too low'),
        ],
        shown(expected),
      ];
    }),
  );
}

/**
 * The setting `seed` says that games are wanted, and which.
 * @param {Form} form @param {() => Question | Refusal} question
 */
export function simulationPanel(form, question) {
  const play = (/** @type {string} */ label) =>
    h(
      'div',
      {class: 'actions'},
      h(
        'button',
        {
          class: 'button primary',
          'data-key': 'play',
          onclick: () => form.set({seed: String((Number(form.settings.seed) || 0) + 1)}),
        },
        icon('die'),
        label,
      ),
    );
  const simulation = () => {
    const {seed} = form.settings;
    const asked = question();
    if (!seed || asked instanceof Refusal) return undefined;
    return {...asked, settings: {...asked.settings, 'cross-check': String(GAMES), seed}};
  };
  const show = (/** @type {Answer} */ {cross_check: verdict, outcomes, given}) =>
    verdict && [
      h(
        'p',
        {},
        `${counted(verdict.trials, 'game')} were played, and they `,
        h('strong', {}, verdict.verdict === 'consistent' ? 'agree' : 'do not agree'),
        ' with the exact answer.',
      ),
      comparison(
        form.game,
        verdict,
        verdict.cells.filter(({name, mean}) => mean || name in outcomes),
        ['Played', 'Exact'],
      ),
      given && aside('These figures count all the games, whatever their outcome.'),
      verdict.note && aside(capitalised(verdict.note)),
      play('Simulate again'),
    ];
  const idle = [
    aside(`Have ${counted(GAMES, 'game')} played at random, and set them beside the exact answer.`),
    play('Simulate it'),
  ];
  return questionPanel(form, 'See it played', simulation, show, {idle});
}
