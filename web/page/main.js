// Shows the screen that the address names.
import {loadCatalogue} from './api.js';
import {fill, h, icon} from './dom.js';
import {Form, kindOf, originOf} from './form.js';
import {loadSamples} from './samples.js';
import {beats} from './screens/beats.js';
import {bidding} from './screens/bidding.js';
import {check} from './screens/check.js';
import {matrix} from './screens/matrix.js';
import {ownGame} from './screens/own_game.js';
import {plainView} from './screens/plain.js';
import {risk} from './screens/risk.js';
import {werewolf} from './screens/werewolf.js';
import {dropUnusedFiles, isEmbedded, keep, readAddress, recall, unpacked, writeAddress} from './store.js';

const views = new Map(Object.entries({werewolf, risk, matrix, beats, bidding, 'own-game': ownGame, check}));

const [main] = document.getElementsByTagName('main');
const [nav] = document.getElementsByTagName('nav');
const [footer] = document.getElementsByTagName('footer');
/** @type {Form | undefined} */
let form;
let visits = 0;

/** @param {string} screen @param {Child[]} content */
const linkTo = (screen, ...content) =>
  h(
    'a',
    {
      href: `#/${screen}`,
      'data-screen': screen,
      onclick: (/** @type {Event} */ event) => screen === form?.screen && event.preventDefault(),
    },
    content,
  );

/** A game of the catalogue that no screen has gets a plain one. */
async function start() {
  const [catalogue] = await Promise.all([loadCatalogue(), loadSamples()]);
  const placed = [...views.values()].flatMap((view) => view.games);
  const others = catalogue.games.filter(({name}) => !placed.includes(name));
  for (const entry of others) views.set(entry.name, plainView(entry));
  const links = others.map(({name}, at) => [at > 0 && ', ', linkTo(name, views.get(name)?.tab)]);
  if (links.length > 0) footer.prepend(h('p', {}, 'More games: ', links));
  dropUnusedFiles([...views.keys()]);
  return catalogue;
}

/** @param {string} screen @param {View} view @param {Catalogue} catalogue @param {Settings} settings */
function open(screen, view, catalogue, settings) {
  const last = form;
  last?.closing.abort();
  form = new Form(screen, view, catalogue, settings, (next) => open(screen, view, catalogue, next));
  const {controls, answer, more} = view.build(form);
  const heading = h('h1', {tabindex: -1}, view.title);
  const question = h('section', {class: 'card controls stack', 'aria-label': 'Your question'}, controls);
  fill(main, heading, answer, question, h('div', {class: 'more'}, more));
  main.dataset.screen = screen;
  document.title = `${view.title} · oddsmith`;
  for (const link of document.querySelectorAll('a[data-screen]'))
    link.setAttribute('aria-current', link.getAttribute('data-screen') === screen ? 'page' : 'false');
  if (!last || last.screen === screen) return;
  heading.focus();
  scrollTo(0, 0);
}

/** @param {Promise<Catalogue>} starting @param {boolean} isRevisit as by the back button */
async function follow(starting, isRevisit) {
  const visit = ++visits;
  document.querySelector('dialog')?.close();
  const catalogue = await starting;
  const address = readAddress();
  const screen = views.has(address.screen) ? address.screen : 'werewolf';
  const view = views.get(screen) ?? werewolf;
  const settings = (await (address.settings ? unpacked(address.settings) : recall(screen))) ?? view.starter();
  if (visit !== visits) return;
  keep(screen, kindOf(view, settings), settings, isRevisit ? '' : originOf(settings, 'From a link'));
  writeAddress(screen, settings, true);
  if (form?.screen === screen && form.kind === kindOf(view, settings)) form.show(settings);
  else open(screen, view, catalogue, settings);
}

document.body.classList.toggle('embedded', isEmbedded);
nav.append(...[...views].map(([screen, view]) => linkTo(screen, icon(view.icon), view.tab)));
// What answers an earlier question takes no taps.
main.addEventListener(
  'click',
  (event) => {
    const stale = ':is(.stale, [aria-busy="true"]) > .reply';
    if (event.target instanceof Element && event.target.closest(stale)) event.stopPropagation();
  },
  {capture: true},
);
const starting = start();
starting.catch(() => fill(main, h('h1', {}, 'oddsmith did not start. Reload the page to try again.')));
addEventListener('popstate', (event) => follow(starting, Boolean(event.state?.isOurs)));
follow(starting, false);
