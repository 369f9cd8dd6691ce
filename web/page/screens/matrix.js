import {loadExample} from '../api.js';
import {bars, dataTable, facts, firstOf, ranking} from '../charts.js';
import {control, folded, group, moreRules, toggle} from '../controls.js';
import {aside, h} from '../dom.js';
import {amount, approx, chance, isZero, percent} from '../figures.js';
import {gridEditor} from '../grid_editor.js';
import {answerPanel, detailPanel, notesPanel} from '../panels.js';
import {sharingPanel} from '../sharing.js';
import {simulationPanel} from '../simulation.js';
import {choiceLabel, counted, listed} from '../words.js';

const READING = ['header', 'names', 'shape', 'summary-rows', 'summary-columns'];
/** @type {Settings} */
const SIZED = {cyclic: '5', paley: '7'};
const PENALTY = 'Penalty,Dive left,Stay,Dive right\nKick left,60,95,95\nMiddle,80,20,80\nKick right,90,90,70';
const PLAYERS = {row: 'You, choosing a row', column: 'Your opponent, choosing a column'};

/** @param {Answer} answer */
const mixesOf = (answer) => /** @type {Record<Side, Numbers>} */ (answer.strategies);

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
 * A chart's payoff is 2p - 1 for a win rate of p.
 * @param {Num} payoff @returns {Num}
 */
function winRate(payoff) {
  const rate = (1 + approx(payoff)) / 2;
  if (!payoff.exact)
    return {approx: rate, lower: `(1 + ${payoff.lower}) / 2`, upper: `(1 + ${payoff.upper}) / 2`};
  const [top, bottom = 1n] = payoff.exact.split('/').map(BigInt);
  const [sum, whole] =
    (top + bottom) % 2n === 0n ? [(top + bottom) / 2n, bottom] : [top + bottom, 2n * bottom];
  return {exact: whole === 1n ? `${sum}` : `${sum}/${whole}`, approx: rate};
}

/** @param {Answer} answer */
function advice(answer) {
  const {payoff} = answer.expectations;
  const sides = sidesOf(answer);
  const byShare = (/** @type {Numbers} */ mix) =>
    Object.entries(mix).sort(([, a], [, b]) => approx(b) - approx(a));
  const used = byShare(mixesOf(answer).row).flatMap(([name, share]) => (isZero(share) ? [] : [name]));
  const choice = used.length > 4 ? counted(used.length, 'option') : listed(used);
  const headline = used.length === 1 ? `Always play ${choice}` : `Mix ${choice}`;
  const worth = answer.parameters.win_rates
    ? ['You then win at least ', chance('Your win rate', winRate(payoff)), ' of your games']
    : ['Your average payoff is then at least ', amount('Your payoff', payoff)];
  return {
    headline,
    brief: headline,
    body: [
      sides.map((side) =>
        h(
          'div',
          {class: 'mix'},
          sides.length > 1 && h('h3', {}, PLAYERS[side]),
          bars(byShare(mixesOf(answer)[side]), side === 'row' ? 'warm' : 'cool'),
        ),
      ),
      h('p', {}, worth, ', whatever your opponent does.', isZero(payoff) && ' The game is even.'),
    ],
  };
}

/**
 * Why an option has no place in the mix.
 * @param {Answer} answer @param {Side} side @param {string} name
 */
function reason({analysis}, side, name) {
  const better = Object.entries(analysis?.dominated[side] ?? {}).find(([option]) => option === name)?.[1];
  if (better) {
    const parts = Object.entries(better);
    const rival =
      parts.length === 1
        ? parts[0][0]
        : `a mix of ${listed(parts.map(([option, share]) => `${percent(share, 0)} ${option}`))}`;
    return `Whatever the other player does, ${rival} is at least as good.`;
  }
  const most = analysis?.ranges?.[side][name].most;
  return most && !isZero(most) ? undefined : 'No best mix has room for it: a good opponent could exploit it.';
}

/** @param {Answer} answer */
function useless(answer) {
  const sides = sidesOf(answer);
  const items = sides.flatMap((side) =>
    Object.entries(mixesOf(answer)[side]).flatMap(([name, share]) => {
      const why = isZero(share) && reason(answer, side, name);
      return why
        ? [
            h(
              'li',
              {},
              h('strong', {}, name),
              sides.length > 1 && h('span', {class: 'badge'}, side),
              aside(why),
            ),
          ]
        : [];
    }),
  );
  if (items.length === 0) return aside('Nothing. Every option has a place in some best mix.');
  return firstOf(items, 20, (shown) => h('ul', {class: 'stack'}, shown));
}

/** @param {Answer} answer */
function leeway(answer) {
  const {analysis} = answer;
  const loose = sidesOf(answer).filter((side) => !analysis?.unique[side]);
  return (
    loose.length > 0 && [
      aside('More than one mix is best. Across them all, each option takes a share between these.'),
      loose.map((side) =>
        dataTable(
          [PLAYERS[side], 'Least', 'Most'],
          Object.entries(analysis?.ranges?.[side] ?? {}).map(([name, {least, most}]) => [
            name,
            chance(`${name}, at least`, least),
            chance(`${name}, at most`, most),
          ]),
        ),
      ),
    ]
  );
}

/** @param {Answer} answer */
function exploit({against, parameters}) {
  if (!against) return null;
  return [
    aside(
      `What each option earns against those habits${parameters.win_rates ? ', as wins less losses' : ''}.`,
    ),
    against.payoffs && ranking(against.payoffs, 1),
    facts([
      ['The best reply earns', against.best_payoff],
      ['The safe mix earns', against.optimal_payoff],
    ]),
  ];
}

/** @param {Form} form */
function source(form) {
  if (form.game === 'matrix') {
    return form.value('win-rates') === 'true'
      ? gridEditor(
          form,
          'Match-up chart',
          'How often the row beats the column: 55%, 0.55 or 6-4. Paste a whole chart into any box.',
        )
      : gridEditor(form, 'Payoffs', 'What the row wins from the column. Paste a whole table into any box.');
  }
  const variants = form.option('variant')?.choices?.map((variant) =>
    toggle(
      form,
      () => form.value('variant') === variant,
      () => form.set({variant, size: SIZED[variant] ?? '', against: ''}),
      choiceLabel('variant', variant),
    ),
  );
  return [
    form.field('variant', group('Variant', 'chips', variants)),
    form.section(
      () => form.value('variant') in SIZED,
      () => form.value('variant') in SIZED && control(form, 'size'),
    ),
  ];
}

/** @type {View} */
export const matrix = {
  title: 'What should you pick?',
  tab: 'Match-ups',
  icon: 'grid',
  starter: () => ({variant: 'well'}),
  game: (settings) => (settings.game === 'matrix' ? 'matrix' : 'rps'),
  build(form) {
    const kind = () =>
      form.game === 'rps' ? 'rps' : (form.value('win-rates') === 'true' && 'chart') || 'grid';
    const question = () => ({
      game: form.game,
      settings: form.settingsFor([form.game, 'arithmetic'], {analyse: 'true'}),
      file: form.game === 'matrix' ? form.value('text') : undefined,
    });
    const tab = (
      /** @type {string} */ name,
      /** @type {string} */ label,
      /** @type {() => Promise<Settings>} */ start,
    ) =>
      toggle(
        form,
        () => kind() === name,
        async () => kind() !== name && form.replace(await start()),
        label,
      );
    return {
      answer: answerPanel(form, question, advice),
      controls: [
        group(
          'Kind of game',
          'segments',
          tab('rps', 'Hand games', async () => matrix.starter()),
          tab('chart', 'Win rates', async () => ({
            game: 'matrix',
            'win-rates': 'true',
            text: await loadExample('fighters.csv'),
          })),
          tab('grid', 'Payoffs', async () => ({game: 'matrix', text: PENALTY})),
        ),
        form.section(kind, () => [
          source(form),
          control(form, 'against', 'If you know them, as in rock=50, paper=30'),
          moreRules(form, ['variant', 'size', 'analyse', 'against', 'win-rates', ...READING]),
          form.game === 'matrix' && folded(form, 'How to read the table', READING),
        ]),
      ],
      more: [
        detailPanel(form, 'What is useless, and why', useless),
        detailPanel(form, 'Room to vary', leeway),
        detailPanel(form, "Against your opponent's habits", exploit),
        notesPanel(form, 'Good to know'),
        simulationPanel(form, question),
        sharingPanel(form, question),
      ],
    };
  },
};
