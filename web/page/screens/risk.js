import {bars, contest, crossTable, facts, histogram, inBrief} from '../charts.js';
import {control, member, moreRules, stepper} from '../controls.js';
import {aside, h, icon} from '../dom.js';
import {approx, percent} from '../figures.js';
import {answerPanel, detailPanel, questionPanel} from '../panels.js';
import {sharingPanel} from '../sharing.js';
import {simulationPanel} from '../simulation.js';
import {spoken} from '../words.js';

const GENERAL = ['given', 'arithmetic'];
const TARGETS = ['50%', '80%', '95%'];
const MOST_ARMIES_CHARTED = 400; // past this, a distribution's fractions run to megabytes

/** @param {Rules} parameters */
const defendersOf = (parameters) => [parameters.defenders].flat().map(Number);

/** @param {Numbers} outcomes */
function headline(outcomes) {
  const wins = approx(outcomes.attacker_wins);
  if (wins >= 0.8) return 'Very likely';
  if (wins >= 0.55) return 'More likely than not';
  if (wins > 0.45) return 'It is a toss-up';
  return wins > 0.2 ? 'The odds are against you' : 'It is a long shot';
}

/**
 * The territories to take, in order.
 * @param {Form} form
 */
function chain(form) {
  const armies = () => form.value('defenders').split(',');
  const territory = (/** @type {number} */ at) => {
    const name = armies().length > 1 ? `Territory ${at + 1}` : 'Defending armies';
    const write = (/** @type {string} */ text, typing = '') =>
      form.set(
        {
          defenders: armies()
            .map((old, i) => (i === at ? text : old))
            .join(','),
        },
        typing,
      );
    const remove = () =>
      form.set({
        defenders: armies()
          .filter((_, i) => i !== at)
          .join(','),
        capitals: form
          .list('capitals')
          .map(Number)
          .filter((k) => k !== at + 1)
          .map((k) => (k > at ? k - 1 : k))
          .join(','),
      });
    const capital = member(form, 'capitals', `${at + 1}`, icon('crown'), 'Capital');
    capital.title = 'A capital defends with three dice';
    return h(
      'div',
      {class: 'beside', role: 'group', 'aria-label': name},
      h(
        'div',
        {},
        h('span', {class: 'label'}, name),
        h(
          'div',
          {class: 'chips'},
          capital,
          armies().length > 1 &&
            h(
              'button',
              {'aria-label': `Remove ${name}`, 'data-key': 'chain', onclick: remove},
              icon('cross'),
            ),
        ),
      ),
      stepper(form, {label: name, least: 1, read: () => armies()[at] ?? '', write}),
    );
  };
  const add = () => form.set({defenders: [...armies(), '2'].join(',')});
  return form.field(
    'defenders',
    h(
      'div',
      {class: 'stack chain'},
      form.section(
        () => armies().length,
        () => [
          armies().length > 1 && h('small', {}, 'The defending armies, in the order of your attack'),
          armies().map((_, at) => territory(at)),
        ],
      ),
      h('button', {class: 'button', onclick: add}, icon('plus'), 'Then another territory'),
    ),
  );
}

/** @param {Answer} answer */
const progress = ({taken}) =>
  taken && [
    aside('The chance of taking each territory.'),
    bars(
      taken.map((chance, at) => [`Territory ${at + 1}`, chance]),
      'warm',
    ),
  ];

/** @param {Form} form @param {() => Question} battle */
function lossesPanel(form, battle) {
  const question = (/** @type {Answer} */ {parameters}) => {
    const armies = defendersOf(parameters).reduce((sum, more) => sum + more, Number(parameters.attackers));
    return {
      game: 'risk',
      settings: {...battle().settings, distributions: `${armies <= MOST_ARMIES_CHARTED}`},
    };
  };
  return questionPanel(
    form,
    'What it will cost',
    question,
    (/** @type {Answer} */ {expectations, distributions, given}) => [
      given && aside(`Only the battles that end in “${spoken(given)}” are counted.`),
      facts([
        ['Your mean loss', expectations.attacker_losses],
        ['Their mean loss', expectations.defender_losses],
      ]),
      distributions && histogram('Armies that you lose', distributions.attacker_losses),
    ],
  );
}

/** @param {Form} form */
function neededPanel(form) {
  const question = () => ({
    command: 'table',
    game: 'risk',
    settings: {
      ...form.settingsFor(['risk'], {attackers: '', 'target-odds': ''}),
      vary: `target-odds=${TARGETS}`,
    },
  });
  return questionPanel(form, 'How many you need', question, (/** @type {Table} */ {rows}) => [
    aside('The fewest attacking armies for each chance. Tap one to try it.'),
    h(
      'div',
      {class: 'needed'},
      rows.map(({parameters, outcomes}, at) =>
        h(
          'button',
          {
            'data-key': at,
            title: `They win ${percent(outcomes.attacker_wins)} of the time`,
            onclick: () => form.set({attackers: `${parameters.attackers}`}),
          },
          h('b', {}, `${parameters.attackers}`),
          ` for ${TARGETS[at]}`,
        ),
      ),
    ),
  ]);
}

/** @param {Form} form @param {() => Question} battle */
function defencePanel(form, battle) {
  const question = (/** @type {Answer} */ {parameters}) => {
    if (parameters.defence === 'optimal') return battle();
    const fighting = Number(parameters.attackers) - (parameters.counting === 'territory' ? 1 : 0);
    const dice = Math.min(
      defendersOf(parameters)[0],
      form.list('capitals').includes('1') ? 3 : Number(parameters.defend_dice),
    );
    if (dice < 2 || form.value('territory')) return undefined;
    return {
      game: 'risk-roll',
      settings: form.settingsFor(['risk-roll'], {
        defence: 'optimal',
        threshold: '',
        'attack-dice': `${Math.min(fighting, Number(parameters.attack_dice))}`,
        'defend-dice': `${dice}`,
      }),
    };
  };
  const show = (/** @type {Answer} */ {strategies}, /** @type {Answer} */ {parameters}) => {
    const picks = /** @type {Record<string, number>} */ (strategies?.defender ?? {});
    const throws = Object.keys(picks).map((dice) => dice.split('-'));
    if (throws.length === 0) return aside('The defender has no choice in the first exchange.');
    const columns = [...new Set(throws.map((dice) => Number(dice.pop())))].sort((a, b) => b - a);
    const most = Math.max(...Object.values(picks));
    const starts = [...new Set(throws.map((dice) => dice.join('-')))];
    // Three dice make a long grid, so it leaves out the rows that call for the most dice throughout.
    const rows = starts.filter(
      (row) => starts.length <= 6 || columns.some((column) => picks[`${row}-${column}`] < most),
    );
    const cell = (/** @type {string} */ row, /** @type {number} */ column) => {
      const pick = picks[row ? `${row}-${column}` : column];
      return h(
        'td',
        {},
        pick > 0 && h('span', {class: pick > 1 ? 'cool' : 'plain', '--share': pick / 3}, `${pick}`),
      );
    };
    return [
      aside(
        "How many dice to throw after seeing the attacker's, ",
        parameters.defence === 'optimal'
          ? 'for the best chance of holding out.'
          : 'for the best trade of armies in one exchange.',
      ),
      rows.length > 0 &&
        crossTable({
          look: 'heat',
          down: rows[0] ? 'Highest' : '',
          across: rows[0] ? 'Next highest die' : "The attacker's highest die",
          rows,
          columns,
          cell,
        }),
      rows.length < starts.length &&
        aside(`Against any ${rows.length > 0 ? 'other ' : ''}throw, use ${most}.`),
    ];
  };
  return questionPanel(form, 'If you are defending', question, show);
}

/** @type {View} */
export const risk = {
  title: 'Will your attack succeed?',
  tab: 'Risk',
  icon: 'die',
  starter: () => ({attackers: '12', defenders: '5,3'}),
  game: () => 'risk',
  build(form) {
    const question = () => ({game: 'risk', settings: form.settingsFor(['risk', ...GENERAL])});
    return {
      answer: answerPanel(form, question, (/** @type {Answer} */ {outcomes}) => ({
        headline: headline(outcomes),
        brief: inBrief(outcomes, 'attacker_wins', 'defender_wins'),
        body: contest(outcomes, 'attacker_wins', 'defender_wins'),
      })),
      controls: [
        control(form, 'attackers', ''),
        chain(form),
        control(form, 'counting', 'One army must stay at home'),
        moreRules(form, ['attackers', 'defenders', 'capitals', 'counting'], GENERAL),
      ],
      more: [
        h(
          'div',
          {class: 'column'},
          detailPanel(form, 'How far you get', progress),
          lossesPanel(form, question),
        ),
        h('div', {class: 'column'}, neededPanel(form), defencePanel(form, question)),
        simulationPanel(form, question),
        sharingPanel(form, question),
      ],
    };
  },
};
