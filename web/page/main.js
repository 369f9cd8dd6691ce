// Shows the screen that the address names.
import {addressOf, fitsInLink, readAddress} from './address.js';
import {loadCatalogue} from './api.js';
import {fill, h, icon} from './dom.js';
import {Form} from './form.js';
import {bidding} from './screens/bidding.js';
import {check} from './screens/check.js';
import {matrix} from './screens/matrix.js';
import {ownGame} from './screens/own_game.js';
import {risk} from './screens/risk.js';
import {werewolf} from './screens/werewolf.js';

const VIEWS = new Map(Object.entries({werewolf, risk, matrix, bidding, 'own-game': ownGame, check}));

const [main] = document.getElementsByTagName('main');
const [nav] = document.getElementsByTagName('nav');
const catalogue = loadCatalogue();
const tabs = new Map(
  [...VIEWS].map(([name, view]) => [name, h('a', {href: `#/${name}`}, icon(view.icon), view.tab)]),
);
/** @type {Form | undefined} */
let form;

/** @param {Form} next */
function open(next) {
  const {view, screen} = next;
  const {controls, answer, more} = view.build(next);
  const heading = h('h1', {tabindex: -1}, view.title);
  const settings = h('section', {class: 'card controls stack', 'aria-label': 'Your question'}, controls);
  fill(main, heading, answer, settings, h('div', {class: 'more'}, more));
  main.dataset.screen = screen;
  document.title = `${view.title} · oddsmith`;
  for (const [name, tab] of tabs) tab.setAttribute('aria-current', name === screen ? 'page' : 'false');
  if (form) {
    form.closing.abort();
    if (fitsInLink(form.settings))
      tabs.get(form.screen)?.setAttribute('href', addressOf(form.screen, form.settings));
    heading.focus();
    scrollTo(0, 0);
  }
  form = next;
}

async function follow() {
  const visited = location.hash;
  const address = readAddress();
  const screen = VIEWS.has(address.screen) ? address.screen : 'werewolf';
  const view = VIEWS.get(screen) ?? werewolf;
  try {
    const [games, settings] = await Promise.all([catalogue, address.settings ?? view.starter()]);
    if (location.hash !== visited) return;
    if (form?.view === view) form.show(settings);
    else open(new Form(screen, view, games, settings));
  } catch (error) {
    fill(main, h('h1', {}, 'The server did not answer. Reload the page to try again.'));
    throw error;
  }
}

nav.append(...tabs.values());
addEventListener('popstate', follow);
follow();
