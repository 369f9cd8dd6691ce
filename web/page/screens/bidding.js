import {contest, facts, inBrief} from '../charts.js';
import {control, group, moreRules, toggle} from '../controls.js';
import {aside, h} from '../dom.js';
import {approx, equals} from '../figures.js';
import {answerPanel, detailPanel, notesPanel} from '../panels.js';
import {sharingPanel} from '../sharing.js';
import {simulationPanel} from '../simulation.js';
import {informationSets, mixOf} from '../strategies.js';

/** @type {Record<string, {label: string, rules: string, common: string[], starter: Settings}>} */
const GAMES = {
  bidding: {
    label: 'Most rounds',
    rules: 'Both bid in secret, and both bids are spent. The higher takes the round, and most rounds win.',
    common: ['alice', 'bob', 'rounds', 'blind'],
    starter: {alice: '6', bob: '5', rounds: '3'},
  },
  'oshi-zumo': {
    label: 'Oshi-Zumo',
    rules:
      'Both bid in secret, and both bids are spent. The higher pushes the wrestler one step towards the other.',
    common: ['alice', 'bob'],
    starter: {game: 'oshi-zumo', alice: '20', bob: '19'},
  },
};

/** @param {Answer} answer */
function summary({outcomes, expectations: {payoff}}) {
  const leader = approx(payoff) > 0 ? 'Alice' : 'Bob';
  return {
    headline:
      Math.abs(approx(payoff)) < 1e-9
        ? 'It is an even game'
        : `${leader} ${equals(payoff, Math.sign(approx(payoff))) ? 'can force a win' : 'has the edge'}`,
    brief: inBrief(outcomes, 'alice_wins', 'bob_wins'),
    body: contest(outcomes, 'alice_wins', 'bob_wins'),
  };
}

/** @param {Answer} answer */
function bids({strategies, information_sets: sets}) {
  if (sets)
    return [
      aside('What to bid, by all that a player has seen and bid so far.'),
      informationSets(sets, {max: 'Alice', min: 'Bob'}),
    ];
  const {alice, bob} = /** @type {Record<string, Numbers>} */ (strategies ?? {});
  const named = (/** @type {Numbers} */ mix) =>
    Object.fromEntries(Object.entries(mix).map(([bid, share]) => [`Bid ${bid}`, share]));
  return (
    alice && [
      aside('Draw the first bid at random, with these chances.'),
      h('div', {class: 'mixes'}, mixOf('Alice', named(alice), 'warm'), mixOf('Bob', named(bob), 'cool')),
    ]
  );
}

/** @type {View} */
export const bidding = {
  title: 'How much should you bid?',
  tab: 'Bidding',
  icon: 'coins',
  starter: () => GAMES.bidding.starter,
  game: (settings) => (settings.game === 'oshi-zumo' ? 'oshi-zumo' : 'bidding'),
  build(form) {
    const question = () => ({game: form.game, settings: form.settingsFor([form.game, 'arithmetic'])});
    return {
      answer: answerPanel(form, question, summary),
      controls: [
        group(
          'Game',
          'segments',
          Object.entries(GAMES).map(([name, {label, starter}]) =>
            toggle(
              form,
              () => form.game === name,
              () => form.replace(starter),
              label,
            ),
          ),
        ),
        form.section(
          () => form.game,
          () => {
            const {rules, common} = GAMES[form.game];
            return [
              aside(rules),
              common.map((name) => control(form, name, name === 'blind' ? 'Bids are never shown' : '')),
              moreRules(form, common),
            ];
          },
        ),
      ],
      more: [
        detailPanel(form, 'The best bids', bids),
        detailPanel(form, 'What the game is worth', (/** @type {Answer} */ {expectations}) =>
          facts([["Alice's chance to win, less Bob's", expectations.payoff]]),
        ),
        simulationPanel(form, question),
        notesPanel(form, 'Good to know'),
        sharingPanel(form, question),
      ],
    };
  },
};
