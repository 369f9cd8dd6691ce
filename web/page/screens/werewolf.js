import {contest, crossTable, facts, inBrief} from '../charts.js';
import {control, folded, moreRules} from '../controls.js';
import {aside, h, icon, range} from '../dom.js';
import {field, group, member} from '../fields.js';
import {approx, percent} from '../figures.js';
import {answerPanel, detailPanel, notesPanel, questionPanel} from '../panels.js';
import {sharingPanel} from '../sharing.js';
import {simulationPanel} from '../simulation.js';
import {counted, labelOf, listed, spoken} from '../words.js';

const PICTURED = ['seer', 'witch', 'hunter', 'doctor', 'cupid', 'thief'];
const MIDDLE = ['start', 'cleared', 'spent'];
const MOST_SEATS = 40;
const FAIR = 'Yes, it is a fair game';

/** @param {string} role */
const pictureOf = (role) => icon(PICTURED.includes(role) ? role : 'villager');

/** @param {Form} form */
const isUnderWay = (form) => Number(form.value('cleared')) > 0 || form.list('spent').length > 0;

/** @param {unknown} wolves */
const pack = (wolves) => counted(Number(wolves), 'wolf', 'wolves');

/** @param {Numbers} outcomes */
function verdict(outcomes) {
  const [wolves, village] = [approx(outcomes.wolves_win), approx(outcomes.village_wins)];
  if (wolves + village < 0.5) return 'No: most games are won by neither side';
  const lead = (wolves - village) / (wolves + village);
  if (Math.abs(lead) < 0.06) return FAIR;
  if (Math.abs(lead) < 0.2) return lead > 0 ? 'The wolves have the edge' : 'The village has the edge';
  return lead > 0 ? 'The wolves are well ahead' : 'The village is well ahead';
}

/** @param {Form} form @param {Answer} answer @returns {Summary} */
function summary(form, {outcomes, parameters: {balance, players, wolves}}) {
  const brief = inBrief(outcomes, 'wolves_win', 'village_wins');
  const body = contest(outcomes, 'wolves_win', 'village_wins');
  if (!balance) {
    const usual =
      !form.settings.wolves &&
      h('p', {}, `That is with ${pack(wolves)}, as is usual for ${players} players.`);
    return {headline: verdict(outcomes), brief, body: [body, usual]};
  }
  const headline = `Play with ${pack(wolves)}`;
  const isFair = verdict(outcomes) === FAIR;
  const remark = isFair ? 'That is a fair game' : 'That is not quite fair, but no other number comes nearer';
  return {
    headline,
    brief: `${headline}  ·  ${brief}`,
    body: [body, h('p', {}, `${remark} for ${players} players.`)],
  };
}

/** @param {Form} form @param {() => Question} game */
function wolvesPanel(form, game) {
  const question = (/** @type {Answer} */ {parameters: {balance, players}}) => {
    if (balance || isUnderWay(form)) return undefined;
    const settings = {...game().settings, players: `${players}`, villagers: '', wolves: '', balance: 'true'};
    return {game: 'werewolf', settings};
  };
  const show = (
    /** @type {Answer} */ {parameters: {players, wolves}, outcomes},
    /** @type {Answer} */ own,
  ) =>
    wolves === own.parameters.wolves
      ? h('p', {}, `With these cards, no other number is fairer than ${pack(wolves)}.`)
      : h(
          'p',
          {},
          `With these cards, ${pack(wolves)} would be fairest: the wolves then win ${percent(outcomes.wolves_win)}. `,
          h(
            'button',
            {class: 'link', onclick: () => form.set({players: `${players}`, wolves: `${wolves}`})},
            `Play with ${wolves}`,
          ),
        );
  return questionPanel(form, 'How many wolves?', question, show);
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

/** @param {Answer} answer @param {Reply<Answer>} reply */
function theDeal({parameters, expectations}, {facts: {undealt = 0} = {}}) {
  const [wolves, roles] = [Number(parameters.wolves), /** @type {string[]} */ (parameters.roles ?? [])];
  const plain = Number(parameters.villagers) - roles.length + undealt;
  return [
    Number(parameters.players) <= MOST_SEATS && tokens(wolves, roles, plain),
    h(
      'p',
      {},
      `${listed([
        pack(wolves),
        ...roles.map((role) => (role === 'cupid' ? 'Cupid' : `the ${role}`)),
        ...(plain > 0 ? [counted(plain, 'plain villager')] : []),
      ])}.`,
      undealt > 0 && ` Shuffle them all: ${undealt} stay undealt, for the thief to choose from.`,
    ),
    facts([
      ['Days, on average', expectations.days],
      ['Survivors', expectations.survivors],
    ]),
  ];
}

/** @param {Form} form */
function decksPanel(form) {
  /** @param {Answer} answer @returns {Question | undefined} */
  const question = ({parameters: {players}}) => {
    if (isUnderWay(form)) return undefined;
    const game = 'werewolf-decks';
    const settings = form.settingsFor([game], {players: `${players}`, top: '5'});
    // Some rules allow no roles.
    return {
      game,
      settings,
      otherwise: ({status}) => status === 400 && {game, settings: {...settings, box: 'none'}},
    };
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
            h('span', {}, [pack(wolves), ...roles].join(', ')),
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
 * The heat map's villagers and wolves, from the most to the fewest. The widest moves in jumps, so that most taps
 * need no new table. Ballots and many cards take far longer, so they get only the nearest games.
 * @param {Rules} parameters
 */
function spans(parameters) {
  const [villagers, wolves] = [Number(parameters.villagers), Number(parameters.wolves)];
  const around = (/** @type {number} */ middle, /** @type {number} */ reach) =>
    `${Math.max(1, middle - reach)}..${middle + reach}`;
  const fewestVillagers = 3 + 8 * Math.max(0, Math.ceil((villagers - 15) / 8));
  const fewestWolves = 1 + 3 * Math.max(0, Math.ceil((wolves - 5) / 3));
  const cards = [parameters.roles ?? []].flat().length;
  return [
    {villagers: around(fewestVillagers + 6, 6), wolves: around(fewestWolves + 2, 2)},
    {villagers: around(villagers, 2), wolves: around(wolves, 1)},
    {villagers: around(villagers, 1), wolves: `${Math.max(1, wolves - 1)}..${wolves}`},
  ].slice(cards > 5 ? 2 : Number(cards > 4 || parameters.vote === 'ballots'));
}

/** @param {Form} form */
function heatPanel(form) {
  /** @param {Settings[]} sizes @returns {Question} for the first of them that is within the limits */
  const largestOf = ([span, ...smaller]) => ({
    command: 'table',
    game: 'werewolf',
    settings: form.settingsFor(['werewolf'], {players: '', balance: '', ...span}),
    otherwise: ({status}) => status === 422 && smaller.length > 0 && largestOf(smaller),
  });
  const question = (/** @type {Answer} */ {parameters}) => largestOf(spans(parameters));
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
    const axis = (/** @type {string} */ rule) =>
      [...new Set(table.rows.map((row) => Number(row.parameters[rule])))].sort((a, b) => a - b);
    return [
      aside("The wolves' chance, with your cards and rules."),
      crossTable({
        look: 'heat',
        down: 'Villagers',
        across: 'Wolves',
        rows: axis('villagers'),
        columns: axis('wolves'),
        cell,
      }),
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
  games: ['werewolf'],
  starter: () => ({players: '12', wolves: '3', roles: 'seer,witch,hunter'}),
  game: () => 'werewolf',
  build(form) {
    const question = () => ({game: 'werewolf', settings: form.settingsFor(['werewolf', 'arithmetic'])});
    const label = labelOf(form.game, 'roles');
    const cards = form
      .option('roles')
      ?.choices?.map((role) => member(form, 'roles', role, pictureOf(role), spoken(role)));
    return {
      answer: answerPanel(
        form,
        question,
        (/** @type {Answer} */ answer) => summary(form, answer),
        () => wolvesPanel(form, question),
      ),
      controls: [
        ['players', 'wolves', 'balance'].map((name) => control(form, name)),
        field(
          form,
          'roles',
          h('div', {class: 'below'}, h('span', {class: 'label'}, label), group(label, 'cards', cards)),
        ),
        control(form, 'win'),
        folded(
          form,
          'In the middle of a game?',
          MIDDLE,
          aside('Count only the living above, and say what has happened.'),
        ),
        moreRules(form, ['players', 'wolves', 'balance', 'roles', 'win', ...MIDDLE]),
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
