import {dataTable} from '../charts.js';
import {control, folded, moreRules} from '../controls.js';
import {aside, h, icon, newId} from '../dom.js';
import {decimal} from '../figures.js';
import {fileBox} from '../file_box.js';
import {answerPanel, detailPanel, notesPanel} from '../panels.js';
import {sharingPanel} from '../sharing.js';
import {comparison} from '../simulation.js';
import {choiceLabel, counted, labelOf, spoken} from '../words.js';

/**
 * The rules that each game shows first, with something to start from.
 * @type {Record<string, Settings>}
 */
const COMMON = {
  werewolf: {players: '9', wolves: '2'},
  risk: {attackers: '5', defenders: '3'},
  rps: {variant: 'classic'},
  bidding: {alice: '6', bob: '5', rounds: '3'},
  'oshi-zumo': {alice: '20', bob: '19'},
};

/** @param {Verdict} verdict */
const passes = (verdict) => verdict.verdict === 'consistent';

/** @param {Form} form @param {Verdict} verdict */
function summary(form, verdict) {
  const {rows, impossible, p_value: p} = verdict;
  const headline = passes(verdict) ? 'The results fit these rules' : 'The results do not fit these rules';
  const games = counted(
    (rows ?? [verdict]).reduce((sum, row) => sum + row.trials, 0),
    'game',
  );
  const rarity = p < 1e-9 ? 'below one in a billion' : `of ${decimal(p)} at most`;
  let why = `A correct simulator strays this far with a chance ${rarity}.`;
  if (impossible) {
    why = `“${impossible.name}” cannot happen under these rules${impossible.line ? ` (line ${impossible.line})` : ''}.`;
  } else if (passes(verdict)) {
    const bias = Math.max(...(rows ?? [verdict]).map((row) => row.detectable_bias));
    why = `That many would show a chance that is off by ${decimal(100 * bias)} percentage points, but could miss less.`;
  }
  return {
    headline,
    brief: headline,
    body: [
      h(
        'p',
        {class: `verdict ${passes(verdict) ? 'cool' : 'warm'}`},
        icon(passes(verdict) ? 'verdict' : 'alert'),
        spoken(verdict.verdict),
      ),
      h('p', {}, `The data hold ${games}. ${why}`),
      verdict.note && h('p', {}, form.reword(verdict.note)),
    ],
  };
}

/** @param {Form} form @param {Verdict} verdict */
function betterRules(form, verdict) {
  if (passes(verdict)) return null;
  const buttons = verdict.better_fit
    .flatMap((rules) => Object.entries(rules))
    .map(([key, value]) => {
      const name = key.replaceAll('_', '-');
      const text = value === false ? '' : `${value}`;
      const words = form.option(name)?.type === 'choice' ? choiceLabel(name, text).toLowerCase() : text;
      return h(
        'button',
        {onclick: () => form.set({[name]: text})},
        `${labelOf(name)}: ${(value === true && 'yes') || words || 'none'}`,
      );
    });
  if (buttons.length === 0) return aside('No change of a single rule makes these results fit.');
  return [
    aside('The results would fit with one of these changes. Tap one to try it.'),
    h('div', {class: 'chips'}, buttons),
  ];
}

/** @param {Verdict} verdict */
function evidence(verdict) {
  const {rows, axes = [], cells} = verdict;
  if (!rows) return cells.length > 0 && comparison(verdict, cells, ['Observed', 'Expected']);
  return dataTable(
    [axes.map(spoken).join(', '), 'Games', 'Verdict'],
    [...rows]
      .sort((a, b) => Number(passes(a)) - Number(passes(b)))
      .map((row) => [
        axes.map((axis) => row.parameters[axis] ?? 'none').join(', '),
        row.trials.toLocaleString('en'),
        h('span', {class: `badge ${passes(row) ? '' : 'warm'}`}, passes(row) ? 'fits' : 'does not fit'),
      ]),
  );
}

/**
 * The games whose rules need no file.
 * @param {Form} form
 */
function gamePicker(form) {
  const id = newId();
  const games = form.catalogue.games.filter(({options}) => options.every(({type}) => type !== 'file'));
  const select = h(
    'select',
    {id},
    games.map(({name}) => h('option', {value: name}, choiceLabel('game', name))),
  );
  select.addEventListener('change', () =>
    form.replace({game: select.value, ...COMMON[select.value], text: form.value('text')}),
  );
  return h(
    'div',
    {class: 'below'},
    h('label', {for: id}, 'The game that it plays'),
    form.watch(select, () => {
      select.value = form.game;
    }),
  );
}

/** @type {View} */
export const check = {
  title: 'Is your simulator right?',
  tab: 'Check',
  icon: 'verdict',
  starter: () => ({
    game: 'werewolf',
    ...COMMON.werewolf,
    text: 'outcome,count\nwolves win,6843\nvillage wins,3157\n',
  }),
  game: (settings) => settings.game ?? 'werewolf',
  build(form) {
    const question = () => ({
      command: 'check',
      game: form.game,
      settings: form.settingsFor([form.game, 'check']),
      file: form.value('text') || undefined,
    });
    const reading = form
      .optionsOf('check')
      .filter(({name, type}) => type !== 'file' && !['arithmetic', 'title'].includes(name));
    return {
      answer: answerPanel(form, question, (/** @type {Verdict} */ verdict) => summary(form, verdict)),
      controls: [
        fileBox(form, "Your simulator's output", 'Counts, rates or a row a game, as it printed them.'),
        gamePicker(form),
        form.section(
          () => form.game,
          () => {
            const common = Object.keys(COMMON[form.game] ?? {});
            return [common.map((name) => control(form, name, '')), moreRules(form, common)];
          },
        ),
        folded(
          form,
          'How to read the results',
          reading.map(({name}) => name),
        ),
      ],
      more: [
        detailPanel(form, 'Rules that would fit', (/** @type {Verdict} */ verdict) =>
          betterRules(form, verdict),
        ),
        detailPanel(form, 'Observed beside expected', evidence),
        notesPanel(form, 'How it was read'),
        sharingPanel(form, question),
      ],
    };
  },
};
