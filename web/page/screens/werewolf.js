import {contest, crossTable, facts, inBrief} from '../charts.js';
import {control, folded, group, member, moreRules} from '../controls.js';
import {aside, h, icon, range} from '../dom.js';
import {approx, percent} from '../figures.js';
import {answerPanel, detailPanel, notesPanel, questionPanel} from '../panels.js';
import {sharingPanel} from '../sharing.js';
import {simulationPanel} from '../simulation.js';
import {counted, labelOf, listed, spoken} from '../words.js';

const PICTURED = ['seer', 'witch', 'hunter', 'doctor', 'cupid', 'thief'];
const MIDDLE = ['start', 'cleared', 'spent'];
const MOST_SEATS = 40;

/** @param {string} role */
const pictureOf = (role) => icon(PICTURED.includes(role) ? role : 'villager');

/** @param {Form} form */
const isUnderWay = (form) => Number(form.value('cleared')) > 0 || form.list('spent').length > 0;

/** @param {Numbers} outcomes */
function headline(outcomes) {
  const lead = approx(outcomes.wolves_win) - approx(outcomes.village_wins);
  if (Math.abs(lead) < 0.06) return 'Yes, it is a fair game';
  if (Math.abs(lead) < 0.2) return lead > 0 ? 'The wolves have the edge' : 'The village has the edge';
  return lead > 0 ? 'The wolves are well ahead' : 'The village is well ahead';
}

/**
 * A token for each card.
 * @param {number} wolves @param {string[]} roles @param {number} plain villagers
 */
const tokens = (wolves, roles, plain) =>
  h(
    'span',
    {class: 'tokens'},
    range(1, wolves).map(() => h('i', {class: 'warm'}, icon('wolf'))),
    roles.map((role) => h('i', {class: 'cool', title: role}, pictureOf(role))),
    range(1, plain).map(() => h('i', {class: 'plain'}, icon('villager'))),
  );

/** @param {Answer} answer */
function theDeal({parameters, expectations}) {
  const [wolves, roles] = [Number(parameters.wolves), /** @type {string[]} */ (parameters.roles ?? [])];
  const plain = Number(parameters.villagers) - roles.length;
  return [
    Number(parameters.players) <= MOST_SEATS && tokens(wolves, roles, plain),
    h(
      'p',
      {},
      `${listed([
        counted(wolves, 'wolf', 'wolves'),
        ...roles.map((role) => (role === 'cupid' ? 'Cupid' : `the ${role}`)),
        ...(plain > 0 ? [counted(plain, 'plain villager')] : []),
      ])}.`,
    ),
    facts([
      ['Days, on average', expectations.days],
      ['Survivors', expectations.survivors],
    ]),
  ];
}

/** @param {Form} form */
function decksPanel(form) {
  const question = (/** @type {Answer} */ {parameters: {players, vote, allow_skip: skips}}) => {
    if (isUnderWay(form)) return undefined;
    const barsRoles = vote === 'constant' || skips || /[1-9]/.test(form.value('suspicion'));
    const changes = {players: `${players}`, top: '5', box: barsRoles ? 'none' : ''};
    return {game: 'werewolf-decks', settings: form.settingsFor(['werewolf-decks'], changes)};
  };
  const show = (/** @type {{decks: Deck[]}} */ {decks}, /** @type {Answer} */ {parameters}) => [
    aside(`For ${parameters.players} players. Tap a deck to deal it.`),
    h(
      'div',
      {class: 'decks'},
      decks.map(({wolves, roles, outcomes}) =>
        h(
          'button',
          {
            'data-key': `${wolves} ${roles}`,
            'aria-pressed': String(
              wolves === parameters.wolves && `${[...roles].sort()}` === `${form.list('roles').sort()}`,
            ),
            onclick: () =>
              form.set({players: `${parameters.players}`, wolves: `${wolves}`, roles: roles.join(',')}),
          },
          h(
            'span',
            {},
            tokens(Math.min(wolves, 6), roles, 0),
            h('span', {}, [counted(wolves, 'wolf', 'wolves'), ...roles].join(', ')),
          ),
          h(
            'span',
            {class: 'odds'},
            h('span', {}, 'wolves ', h('b', {class: 'warm'}, percent(outcomes.wolves_win))),
            h('span', {}, 'village ', h('b', {class: 'cool'}, percent(outcomes.village_wins))),
          ),
        ),
      ),
    ),
  ];
  return questionPanel(form, 'The fairest decks', question, show);
}

/**
 * The heat map's villagers and wolves. They move in jumps, so that most taps need no new table. Ballots
 * take far longer to count, so they get only the nearest games.
 * @param {Rules} parameters
 */
function axes(parameters) {
  const [villagers, wolves] = [Number(parameters.villagers), Number(parameters.wolves)];
  if (parameters.vote === 'ballots') {
    return {
      rows: range(Math.max(1, villagers - 2), villagers + 2),
      columns: range(Math.max(1, wolves - 1), wolves + 1),
    };
  }
  const fewestVillagers = 3 + 8 * Math.max(0, Math.ceil((villagers - 15) / 8));
  const fewestWolves = 1 + 3 * Math.max(0, Math.ceil((wolves - 5) / 3));
  return {rows: range(fewestVillagers, fewestVillagers + 12), columns: range(fewestWolves, fewestWolves + 4)};
}

/** @param {Form} form */
function heatPanel(form) {
  const question = (/** @type {Answer} */ {parameters}) => {
    const {rows, columns} = axes(parameters);
    const span = (/** @type {number[]} */ values) => `${values[0]}..${values[values.length - 1]}`;
    const changes = {players: '', balance: '', villagers: span(rows), wolves: span(columns)};
    return {command: 'table', game: 'werewolf', settings: form.settingsFor(['werewolf'], changes)};
  };
  const show = (/** @type {Table} */ table, /** @type {Answer} */ {parameters}) => {
    const cell = (/** @type {number} */ villagers, /** @type {number} */ wolves) => {
      const isHere = (/** @type {Rules} */ rules) => rules.villagers === villagers && rules.wolves === wolves;
      const outcomes = table.rows.find((row) => isHere(row.parameters))?.outcomes;
      if (!outcomes) return h('td');
      const lead = approx(outcomes.wolves_win) - approx(outcomes.village_wins);
      return h(
        'td',
        {},
        h(
          'button',
          {
            class: lead > 0 ? 'warm' : 'cool',
            '--share': Math.abs(lead),
            'aria-pressed': String(isHere(parameters)),
            tabindex: -1, // the steppers do the same by keyboard
            onclick: () => form.set({players: `${villagers + wolves}`, wolves: `${wolves}`}),
          },
          percent(outcomes.wolves_win, 0),
        ),
      );
    };
    return [
      aside("The wolves' chance, with your cards and rules."),
      crossTable({look: 'heat', down: 'Villagers', across: 'Wolves', ...axes(parameters), cell}),
      h(
        'p',
        {class: 'scale'},
        ['Village ahead', 'Even', 'Wolves ahead'].map((word) => h('span', {}, word)),
      ),
    ];
  };
  return questionPanel(form, 'If more come, or fewer', question, show);
}

/** @type {View} */
export const werewolf = {
  title: 'Is your werewolf game fair?',
  tab: 'Werewolf',
  icon: 'wolf',
  starter: () => ({players: '12', wolves: '3', roles: 'seer,witch,hunter'}),
  game: () => 'werewolf',
  build(form) {
    const question = () => ({game: 'werewolf', settings: form.settingsFor(['werewolf', 'arithmetic'])});
    const cards = form
      .option('roles')
      ?.choices?.map((role) => member(form, 'roles', role, pictureOf(role), spoken(role)));
    return {
      answer: answerPanel(form, question, (/** @type {Answer} */ {outcomes}) => ({
        headline: headline(outcomes),
        brief: inBrief(outcomes, 'wolves_win', 'village_wins'),
        body: contest(outcomes, 'wolves_win', 'village_wins'),
      })),
      controls: [
        control(form, 'players', 'Wolves included'),
        control(form, 'wolves', ''),
        form.field(
          'roles',
          h(
            'div',
            {class: 'below'},
            h('span', {class: 'label'}, labelOf('roles')),
            group(labelOf('roles'), 'cards', cards),
          ),
        ),
        control(form, 'win', ''),
        folded(form, 'In the middle of a game?', MIDDLE, [
          aside('Count only the living above, and say what has happened.'),
          control(form, 'start', ''),
          control(form, 'cleared', 'The seer first, if she lives'),
          control(form, 'spent', ''),
        ]),
        moreRules(form, ['players', 'wolves', 'roles', 'win', ...MIDDLE]),
      ],
      more: [
        h('div', {class: 'column'}, decksPanel(form), detailPanel(form, 'At the table', theDeal)),
        h('div', {class: 'column'}, heatPanel(form)),
        simulationPanel(form, question),
        notesPanel(form, 'How everyone plays'),
        sharingPanel(form, question),
      ],
    };
  },
};
