// The screen of a game that has none of its own, made from the catalogue alone.
import {panelsOfAnyGame} from '../any_game.js';
import {GENERAL, control, moreRules, rulesOf} from '../controls.js';
import {aside} from '../dom.js';
import {fileBox, withFiles} from '../file_box.js';
import {capitalised, choiceLabel} from '../words.js';

/** @param {Entry} entry */
export const takesFile = ({options}) => options.some(({type}) => type === 'file');

/**
 * The settings of a game's example, such as "--players 6 --captain".
 * @param {Entry} entry @returns {Settings}
 */
export const exampleOf = ({example}) =>
  Object.fromEntries(
    [...example.matchAll(/--(\S+)(?: (?!--)(\S+))?/g)].map(([, name, value = 'true']) => [name, value]),
  );

/** @param {Entry} entry @returns {View} */
export const plainView = (entry) => ({
  title: choiceLabel('game', entry.name),
  tab: choiceLabel('game', entry.name),
  icon: 'die',
  games: [entry.name],
  starter: () => exampleOf(entry),
  game: () => entry.name,
  build(form) {
    const question = () =>
      withFiles(
        form,
        {game: entry.name, settings: form.settingsFor([entry.name, ...GENERAL])},
        takesFile(entry) ? {text: 'Give your game'} : {},
      );
    return {
      ...panelsOfAnyGame(form, question),
      controls: [
        aside(`${capitalised(entry.summary)}.`),
        takesFile(entry) && fileBox(form, {label: 'Your game', hint: 'Paste it or drop it here.'}),
        rulesOf(form).map((name) => control(form, name)),
        moreRules(form, rulesOf(form), GENERAL),
      ],
    };
  },
});
