import {dataTable} from '../charts.js';
import {control, folded, rulesOf} from '../controls.js';
import {aside, h, icon, newId} from '../dom.js';
import {decimal} from '../figures.js';
import {fileBox, withFiles} from '../file_box.js';
import {adopt, settingInWords} from '../messages.js';
import {answerPanel, detailPanel, notesPanel} from '../panels.js';
import {isSample, samples} from '../samples.js';
import {sharingPanel} from '../sharing.js';
import {comparison} from '../simulation.js';
import {recall} from '../store.js';
import {capitalised, choiceLabel, counted, labelOf, spoken} from '../words.js';
import {exampleOf, takesFile} from './plain.js';

const READING = ['trials', 'map', 'columns', 'data-shape', 'observed', 'detect', 'alpha'];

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

/** @param {Form} form @param {Verdict} verdict @returns {Summary} */
function summary(form, verdict) {
  const {rows, impossible, p_value: p} = verdict;
  const isMadeUp = isSample(form.value('text'));
  const headline = `The ${isMadeUp ? 'sample ' : ''}results ${passes(verdict) ? '' : 'do not '}fit these rules`;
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
    body: [
      h(
        'p',
        {class: `verdict ${passes(verdict) ? 'cool' : 'warm'}`},
        icon(passes(verdict) ? 'verdict' : 'alert'),
        spoken(verdict.verdict),
      ),
      h('p', {}, `The data hold ${games}. ${why}`),
      verdict.note && h('p', {}, capitalised(verdict.note)),
      isMadeUp && aside('These are made up, to show how it works. Put your own in their place.'),
    ],
  };
}

/** @param {Form} form @param {Verdict} verdict */
function betterRules(form, verdict) {
  if (passes(verdict)) return null;
  const buttons = verdict.better_fit.map((rules) => {
    /** @type {[string, string][]} */
    const changes = Object.entries(rules).map(([key, value]) => [
      key.replaceAll('_', '-'),
      `${value === false ? '' : value}`,
    ]);
    const words = changes.map(([name, text]) =>
      settingInWords(form, name, text === 'true' ? 'yes' : text || 'none'),
    );
    return h('button', {onclick: () => adopt(form, changes)}, words.join(', '));
  });
  if (buttons.length === 0) return aside('No change of a single rule makes these results fit.');
  return [
    aside('The results would fit with one of these changes. Tap one to try it.'),
    h('div', {class: 'chips'}, buttons),
  ];
}

/** @param {Form} form @param {Verdict} verdict */
function evidence(form, verdict) {
  const {rows, axes = [], cells} = verdict;
  if (!rows) return cells.length > 0 && comparison(form.game, verdict, cells, ['Observed', 'Expected']);
  return dataTable(
    [axes.map((axis) => labelOf(form.game, axis.replaceAll('_', '-'))).join(', '), 'Games', 'Verdict'],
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
 * A person's results go along to the other game. One that has not been checked yet starts from its example, or
 * from the file on its own screen.
 * @param {Form} form @param {Entry} entry
 */
async function turnTo(form, entry) {
  const {text} = form.settings;
  /** @type {Settings} */
  let fresh = COMMON[entry.name] ?? exampleOf(entry);
  if (takesFile(entry)) {
    const {text: source = '', ...rules} =
      (await recall(entry.name === 'graph' ? 'own-game' : entry.name)) ?? {};
    fresh = source ? {...rules, source} : {};
  }
  const kept = await recall(form.screen, entry.name);
  form.choose(entry.name, {...(kept ? {} : fresh), ...(text && !isSample(text) ? {text} : {})});
}

/** @param {Form} form */
function gamePicker(form) {
  const id = newId();
  const {games} = form.catalogue;
  const select = h(
    'select',
    {id, 'data-key': 'game'},
    games.map(({name}) =>
      h('option', {value: name, selected: name === form.game}, choiceLabel('game', name)),
    ),
  );
  select.addEventListener('change', () => turnTo(form, games[select.selectedIndex]));
  return h('div', {class: 'below'}, h('label', {for: id}, 'The game that it plays'), select);
}

/** @type {View} */
export const check = {
  title: 'Is your simulator right?',
  tab: 'Check',
  icon: 'verdict',
  games: [],
  starter: (game = 'werewolf') => ({
    game,
    ...COMMON[game],
    ...(game === 'werewolf' && {text: samples.results}),
  }),
  game: (settings) => settings.game ?? 'werewolf',
  build(form) {
    const hasSource = form.catalogue.games.some((entry) => entry.name === form.game && takesFile(entry));
    const question = () =>
      withFiles(
        form,
        {command: 'check', game: form.game, settings: form.settingsFor([form.game, 'check'])},
        {
          ...(hasSource && {source: 'Give the game'}),
          ...((form.settings.text || !form.settings.observed) && {text: "Give your simulator's output"}),
        },
      );
    const common = Object.keys(COMMON[form.game] ?? {});
    const rules = rulesOf(form, ['rule', 'method']).filter((name) => ![...common, 'lp'].includes(name));
    return {
      answer: answerPanel(form, question, (/** @type {Verdict} */ verdict) => summary(form, verdict)),
      controls: [
        fileBox(form, {
          label: "Your simulator's output",
          hint: 'Counts, rates or a row a game, as it printed them.',
        }),
        gamePicker(form),
        hasSource &&
          fileBox(form, {name: 'source', label: 'The game', hint: 'Its file, as on its own screen.'}),
        common.map((name) => control(form, name)),
        folded(form, 'More rules', [...rules, 'arithmetic']),
        folded(form, 'How to read the results', READING),
      ],
      more: [
        detailPanel(form, 'Rules that would fit', (/** @type {Verdict} */ verdict) =>
          betterRules(form, verdict),
        ),
        detailPanel(form, 'Observed beside expected', (/** @type {Verdict} */ verdict) =>
          evidence(form, verdict),
        ),
        notesPanel(form, 'How it was read'),
        sharingPanel(form, question),
      ],
    };
  },
};
