import {adviceScreen} from '../advice.js';
import {control} from '../controls.js';
import {field, group, kindPicker, toggle} from '../fields.js';
import {gridEditor} from '../grid_editor.js';
import {samples} from '../samples.js';
import {choiceLabel} from '../words.js';

/** @type {Settings} the variants that take a size, and one to start from */
const SIZED = {cyclic: '5', paley: '7'};
const KINDS = {rps: 'Hand games', chart: 'Win rates', payoffs: 'Payoffs'};

/** @param {Form} form */
function handGames(form) {
  const pick = (/** @type {string} */ variant) =>
    variant !== form.value('variant') && form.set({variant, size: SIZED[variant] ?? ''});
  const variants = form.option('variant')?.choices?.map((variant) =>
    toggle(
      form,
      () => form.value('variant') === variant,
      () => pick(variant),
      choiceLabel('variant', variant),
    ),
  );
  const isSized = () => form.value('variant') in SIZED || 'size' in form.settings;
  return [
    field(form, 'variant', group('Variant', 'chips', variants)),
    form.section(
      () => [isSized()],
      () => isSized() && control(form, 'size'),
    ),
  ];
}

/** @param {Form} form */
function source(form) {
  if (form.kind === 'rps') return handGames(form);
  return form.kind === 'chart'
    ? gridEditor(
        form,
        'Match-up chart',
        'How often the row beats the column: 55, 55%, 0.55 or 6-4. Type, or paste cells.',
      )
    : gridEditor(form, 'Payoffs', 'What the row wins from the column. Type, or paste cells.');
}

/** @type {View} */
export const matrix = {
  title: 'What should you pick?',
  tab: 'Match-ups',
  icon: 'grid',
  games: ['rps', 'matrix'],
  /** @returns {Settings} */
  starter(kind) {
    if (kind === 'chart') return {game: 'matrix', 'win-rates': 'true', text: samples['fighters.csv']};
    return kind === 'payoffs' ? {game: 'matrix', text: samples.penalty} : {variant: 'well'};
  },
  game: (settings) => (settings.game === 'matrix' ? 'matrix' : 'rps'),
  kind(settings) {
    if (settings.game !== 'matrix') return 'rps';
    return settings['win-rates'] === 'true' ? 'chart' : 'payoffs';
  },
  build: (form) => adviceScreen(form, () => [kindPicker(form, KINDS), source(form)], false),
};
