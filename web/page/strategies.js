// How to play, where a game has choices.
import {bars, firstOf, played} from './charts.js';
import {aside, fill, h} from './dom.js';

const MOST_SHOWN = 24;

/** @param {Child} heading @param {Numbers} mix @param {string} [tone] */
export const mixOf = (heading, mix, tone) =>
  h('div', {class: 'mix'}, h('h3', {}, heading), bars(played(mix), tone));

/**
 * A long list has a box to search it.
 * @template Item @param {Item[]} items @param {(item: Item) => string} nameOf @param {(item: Item) => Child} show
 */
export function mixes(items, nameOf, show) {
  const list = h('div', {class: 'contents'});
  const draw = (/** @type {string} */ sought) => {
    const found = items.filter((item) => nameOf(item).toLowerCase().includes(sought.toLowerCase()));
    const exactly = found.filter((item) => nameOf(item) === sought);
    const sorted = [...exactly, ...found.filter((item) => nameOf(item) !== sought)];
    const cards = firstOf(sorted, MOST_SHOWN, (shown) => h('div', {class: 'mixes'}, shown.map(show)));
    fill(list, found.length > 0 ? cards : aside('No position with a choice has that in its name.'));
  };
  draw('');
  const search = h('input', {
    type: 'search',
    placeholder: 'Find a position',
    'aria-label': 'Find a position',
  });
  search.addEventListener('input', () => draw(search.value));
  return [items.length > MOST_SHOWN && search, list];
}

/**
 * What to do on each history: what a player saw, did, saw next, and so on.
 * @param {InformationSet[]} sets @param {Settings} players the names of `max` and `min`
 * @param {(set: InformationSet) => string} nameOf @param {(mix: Numbers) => Numbers} [named]
 */
export const informationSets = (sets, players, nameOf, named = (mix) => mix) =>
  Object.entries(players).map(([player, name]) => {
    const own = sets.filter((set) => set.player === player && Object.keys(set.moves).length > 1);
    const tone = player === 'max' ? 'warm' : 'cool';
    return (
      own.length > 0 && [
        h('h3', {class: 'player'}, name),
        mixes(own, nameOf, (set) => mixOf(nameOf(set), named(set.moves), tone)),
      ]
    );
  });
