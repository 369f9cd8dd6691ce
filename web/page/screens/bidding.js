import {contest} from '../charts.js';
import {control, moreRules} from '../controls.js';
import {aside, h} from '../dom.js';
import {kindPicker} from '../fields.js';
import {amount, approx, decimal, equals, isZero} from '../figures.js';
import {answerPanel, detailPanel} from '../panels.js';
import {sharingPanel} from '../sharing.js';
import {simulationPanel} from '../simulation.js';
import {informationSets, mixOf} from '../strategies.js';

/** @type {Record<string, {rules: string, common: string[], starter: Settings}>} */
const GAMES = {
  bidding: {
    rules: 'Both bid in secret, and both bids are spent. The higher takes the round, and most rounds win.',
    common: ['alice', 'bob', 'rounds', 'blind'],
    starter: {alice: '6', bob: '5', rounds: '3'},
  },
  'oshi-zumo': {
    rules:
      'Both bid in secret, and both bids are spent. The higher pushes the wrestler one step towards the other.',
    common: ['alice', 'bob'],
    starter: {game: 'oshi-zumo', alice: '20', bob: '19'},
  },
};

/** @param {Answer} answer @returns {Summary} */
function summary({expectations: {payoff}}) {
  const lead = approx(payoff);
  const [leader, other] = lead > 0 ? ['Alice', 'Bob'] : ['Bob', 'Alice'];
  let headline = `${leader} has the edge`;
  const margin = decimal(Number((100 * Math.abs(lead)).toPrecision(2)));
  let meaning = `In 100 games between good players, ${leader} wins about ${margin} more than ${other}.`;
  if (equals(payoff, Math.sign(lead))) {
    headline = `${leader} can force a win`;
    meaning = `Playing well, ${leader} wins every game.`;
  }
  if (isZero(payoff) || (!payoff.exact && Number(payoff.lower) <= 0 && Number(payoff.upper) >= 0)) {
    headline = `It is an even game${isZero(payoff) ? '' : ', to nine decimals'}`;
    meaning = 'Whoever plays well wins as often as the other, or more.';
  }
  const label = "Alice's chance to win, less Bob's";
  return {
    headline,
    body: [
      h('div', {class: 'sides'}, h('div', {class: 'warm'}, amount(label, payoff), h('span', {}, label))),
      h('p', {}, meaning),
    ],
  };
}

/** @param {Numbers} mix */
const asBids = (mix) => Object.fromEntries(Object.entries(mix).map(([bid, share]) => [`Bid ${bid}`, share]));

/**
 * A history is the start, and then each bid with how its round went.
 * @param {InformationSet} set
 */
function situation({history: [, ...rounds]}) {
  const told = rounds.flatMap((bid, at) => (at % 2 === 0 ? [`bid ${bid} and ${rounds[at + 1]}`] : []));
  return told.length > 0 ? `Round ${told.length + 1}, having ${told.join(', then ')}` : 'The first round';
}

/** @param {Answer} answer */
function bids({strategies, information_sets: sets}) {
  if (sets) {
    return [
      aside('Draw each bid at random, by all that you have seen and bid so far.'),
      informationSets(sets, {max: 'Alice', min: 'Bob'}, situation, asBids),
    ];
  }
  const {alice, bob} = /** @type {Record<string, Numbers>} */ (strategies ?? {});
  return (
    alice && [
      aside('Draw the first bid at random, with these chances.'),
      h('div', {class: 'mixes'}, mixOf('Alice', asBids(alice), 'warm'), mixOf('Bob', asBids(bob), 'cool')),
    ]
  );
}

/** @param {Answer} answer */
const endings = ({outcomes, depends_on_strategies: depends}) => [
  depends && aside('Other bids that are as good may give other chances, with the same gap between the two.'),
  contest(outcomes, 'alice_wins', 'bob_wins'),
];

/** @type {View} */
export const bidding = {
  title: 'Who wins the bidding?',
  tab: 'Bidding',
  icon: 'coins',
  games: Object.keys(GAMES),
  starter: (kind = 'bidding') => GAMES[kind].starter,
  game: (settings) => (settings.game === 'oshi-zumo' ? 'oshi-zumo' : 'bidding'),
  build(form) {
    const question = () => ({game: form.game, settings: form.settingsFor([form.game, 'arithmetic'])});
    const {rules, common} = GAMES[form.game];
    return {
      answer: answerPanel(form, question, summary),
      controls: [
        kindPicker(form, {bidding: 'Most rounds', 'oshi-zumo': 'Oshi-Zumo'}),
        aside(rules),
        common.map((name) => control(form, name)),
        moreRules(form, common),
      ],
      more: [
        detailPanel(form, 'The best bids', bids),
        detailPanel(form, 'How it ends with these bids', endings),
        simulationPanel(form, question),
        sharingPanel(form, question),
      ],
    };
  },
};
