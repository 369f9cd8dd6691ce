// How to play, where a game has choices.
import {bars, firstOf, played} from './charts.js';
import {h} from './dom.js';

const MOST_SHOWN = 24;

/** @param {Child} heading @param {Numbers} mix @param {string} [tone] */
export const mixOf = (heading, mix, tone) =>
  h('div', {class: 'mix'}, h('h3', {}, heading), bars(played(mix), tone));

/** @template Item @param {Item[]} items @param {(item: Item) => Child} show */
export const mixes = (items, show) =>
  firstOf(items, MOST_SHOWN, (shown) => h('div', {class: 'mixes'}, shown.map(show)));

/**
 * What to do on each history of things seen and done.
 * @param {InformationSet[]} sets @param {Settings} players the names of `max` and `min`
 */
export function informationSets(sets, players) {
  return Object.entries(players).map(([player, name]) => {
    const own = sets.filter((set) => set.player === player && Object.keys(set.moves).length > 1);
    return (
      own.length > 0 && [
        h('h3', {class: 'player'}, name),
        mixes(own, ({history, moves}) =>
          mixOf(history.join(' › '), moves, player === 'max' ? 'warm' : 'cool'),
        ),
      ]
    );
  });
}
