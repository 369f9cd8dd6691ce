import {adviceScreen} from '../advice.js';
import {examples, fileBox} from '../file_box.js';
import {samples} from '../samples.js';

const EXAMPLES = {elements: 'Three elements', 'armies.txt': 'Four armies'};

/** @param {Form} form */
const source = (form) => [
  fileBox(form, {
    label: 'Who beats whom',
    hint: 'A line for each, such as “paper beats rock, well”. Any pair that you leave out is a draw.',
  }),
  examples(form, EXAMPLES),
];

/** @type {View} */
export const beats = {
  title: 'Are your rules balanced?',
  tab: 'Who beats whom',
  icon: 'ring',
  games: ['matrix'],
  starter: () => ({text: samples['armies.txt']}),
  game: () => 'matrix',
  build: (form) => adviceScreen(form, () => source(form), true),
};
