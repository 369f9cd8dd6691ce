import {bars, contest, crossTable, facts, histogram, inBrief} from '../charts.js';
import {GENERAL, control, moreRules} from '../controls.js';
import {aside, h, icon} from '../dom.js';
import {field, member} from '../fields.js';
import {approx, chance, percent} from '../figures.js';
import {answerPanel, detailPanel, questionPanel} from '../panels.js';
import {sharingPanel} from '../sharing.js';
import {simulationPanel} from '../simulation.js';
import {stepper} from '../stepper.js';
import {counted, spoken} from '../words.js';

const TARGETS = ['50%', '80%', '95%'];
const MOST_ARMIES = 400; // past this, a distribution runs to megabytes, and the best defence takes seconds
/** @type {Settings} */
const DEFENCES = {
  max: 'always throws all his dice',
  one: 'always throws one die',
  threshold: 'chooses his dice by the threshold',
  optimal: 'always throws the best number of dice',
};

/** @param {Rules} parameters */
const isSmall = ({attackers, defenders}) =>
  [attackers, defenders].flat().reduce((/** @type {number} */ sum, more) => sum + Number(more), 0) <=
  MOST_ARMIES;

/** @param {unknown} count */
const armiesOf = (count) => counted(Number(count), 'army', 'armies');

/** @param {Numbers} outcomes */
function verdict(outcomes) {
  const wins = approx(outcomes.attacker_wins);
  if (wins >= 0.8) return 'Very likely';
  if (wins >= 0.55) return 'More likely than not';
  if (wins > 0.45) return 'It is a toss-up';
  return wins > 0.2 ? 'The odds are against you' : 'It is a long shot';
}

/** @param {Form} form @param {Answer} answer @returns {Summary} */
function summary(form, {outcomes, parameters: {attackers, counting, defence, target_odds: target}}) {
  const brief = inBrief(outcomes, 'attacker_wins', 'defender_wins');
  const needed = `You need ${armiesOf(attackers)}`;
  const wanted = form.settingsFor(['target-odds'])['target-odds'];
  const home = `${counting === 'territory' ? '' : 'not '}counting the one that stays at home`;
  return {
    headline: target ? needed : verdict(outcomes),
    brief: target ? `${needed}  ·  ${brief}` : brief,
    body: [
      contest(outcomes, 'attacker_wins', 'defender_wins'),
      h(
        'p',
        {},
        Boolean(target) && `That is the fewest for a chance of ${wanted}, ${home}. `,
        `The defender ${DEFENCES[`${defence}`]}.`,
      ),
    ],
  };
}

/**
 * The settings once a territory is gone. Those that name a later one by its number follow it.
 * @param {Form} form @param {number} gone counted from 1
 */
function without(form, gone) {
  const renumbered = (/** @type {string[]} */ items) =>
    items
      .filter((item) => parseInt(item, 10) !== gone)
      .map((item) => item.replace(/\d+/, (number) => `${Number(number) - Number(Number(number) > gone)}`));
  const armies = form.value('defenders').split(',');
  return {
    defenders: armies.filter((_, at) => at + 1 !== gone).join(','),
    capitals: renumbered(form.list('capitals')).join(','),
    territory: renumbered(form.value('territory').split(/\n|,(?=[^,]*:)/)).join('\n'),
  };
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
    const remove = () => form.set(without(form, at + 1));
    const capital = member(form, 'capitals', `${at + 1}`, icon('crown'), 'Capital');
    capital.title = 'A capital defends with an extra die';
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
      stepper(form, {label: name, name: 'defenders', least: 1, read: () => armies()[at] ?? '', write}),
    );
  };
  const add = () => form.set({defenders: [...armies(), '2'].join(',')});
  return field(
    form,
    'defenders',
    h(
      'div',
      {class: 'stack chain'},
      form.section(
        () => [armies().length],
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
      taken.map((each, at) => [`Territory ${at + 1}`, each]),
      'warm',
    ),
  ];

/**
 * The battle that was answered, with some settings changed.
 * @param {Form} form @param {Answer} answer @param {Settings} changes
 */
const variation = (form, {parameters}, changes) => ({
  game: 'risk',
  settings: form.settingsFor(['risk', 'distributions', ...GENERAL], {
    attackers: `${parameters.attackers}`,
    'target-odds': '',
    ...changes,
  }),
});

/** @param {Form} form @param {Answer} answer */
const atHisBest = (form, answer) =>
  isSmall(answer.parameters) ? variation(form, answer, {defence: 'optimal', threshold: ''}) : undefined;

/** @param {Form} form */
const bestDefencePanel = (form) =>
  questionPanel(
    form,
    'Against his best',
    (answer) => (answer.parameters.defence === 'optimal' ? undefined : atHisBest(form, answer)),
    (/** @type {Answer} */ {outcomes}) =>
      h(
        'p',
        {},
        'If he looks at your dice and then picks the best number of his own, you win ',
        chance('Against his best', outcomes.attacker_wins),
        '.',
      ),
  );

/** @param {Form} form */
function lossesPanel(form) {
  const question = (/** @type {Answer} */ answer) =>
    variation(form, answer, {distributions: `${isSmall(answer.parameters)}`});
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
  const show = (/** @type {Table} */ {rows}) => [
    aside('The fewest attacking armies for each chance. Tap one to try it.'),
    h(
      'div',
      {class: 'needed'},
      // Only the highest chances can be out of reach, and so lack a row.
      rows.map(({parameters, outcomes}, at) =>
        h(
          'button',
          {
            'data-key': `for ${at}`,
            title: `They win ${percent(outcomes.attacker_wins)} of the time`,
            onclick: () => form.set({attackers: `${parameters.attackers}`}),
          },
          h('b', {}, `${parameters.attackers}`),
          ` for ${TARGETS[at]}`,
        ),
      ),
    ),
  ];
  const noGame = 'Under these rules, no number of armies has an even chance.';
  return questionPanel(form, 'How many you need', question, show, {noGame});
}

/** @param {Form} form */
function defencePanel(form) {
  const question = (/** @type {Answer} */ answer) =>
    answer.parameters.defence === 'optimal' ? variation(form, answer, {}) : atHisBest(form, answer);
  const show = (/** @type {Answer} */ {strategies}) => {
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
      aside("How many dice to throw against the attacker's first throw, for the best chance of holding out."),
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
  const best = h(
    'button',
    {class: 'link', onclick: () => form.set({defence: 'optimal'})},
    'Have him play his best',
  );
  const idle = aside('With so many armies, his best choice takes a while to work out. ', best);
  return questionPanel(form, 'If you are defending', question, show, {idle});
}

/** @type {View} */
export const risk = {
  title: 'Will your attack succeed?',
  tab: 'Risk',
  icon: 'die',
  games: ['risk'],
  starter: () => ({attackers: '12', defenders: '5,3'}),
  game: () => 'risk',
  build(form) {
    const question = () => ({game: 'risk', settings: form.settingsFor(['risk', ...GENERAL])});
    return {
      answer: answerPanel(
        form,
        question,
        (/** @type {Answer} */ answer) => summary(form, answer),
        () => bestDefencePanel(form),
      ),
      controls: [
        control(form, 'attackers'),
        control(form, 'target-odds'),
        chain(form),
        control(form, 'counting'),
        moreRules(form, ['attackers', 'target-odds', 'defenders', 'capitals', 'counting'], GENERAL),
      ],
      more: [
        h('div', {class: 'column'}, detailPanel(form, 'How far you get', progress), lossesPanel(form)),
        h('div', {class: 'column'}, neededPanel(form), defencePanel(form)),
        simulationPanel(form, question),
        sharingPanel(form, question),
      ],
    };
  },
};
