// The question as a link, as a command, and as a file to download.
import {Refusal, answerAsFile, asRefusal} from './api.js';
import {aside, fill, h, icon} from './dom.js';
import {explanation} from './messages.js';
import {fitsInLink} from './store.js';

/** @param {string} word */
const quoted = (word) => (/^[\w%+,./:=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/** @param {Form} form @param {Question} question */
function commandLine(form, {game, command, settings, files = {}}) {
  const words = ['oddsmith', ...(command ? [command] : []), game];
  const hasResults = command === 'check' && 'text' in files;
  if (Object.keys(files).length > Number(hasResults)) words.push('FILE');
  for (const [name, text] of Object.entries(settings)) {
    const option = form.option(name);
    if (option?.positional) words.splice(words.indexOf(game) + 1, 0, text);
    else if (option?.type === 'flag' && text === 'true') words.push(`--${name}`);
    else
      words.push(
        ...text
          .split('\n')
          .filter(Boolean)
          .flatMap((line) => [`--${name}`, line]),
      );
  }
  if (hasResults) words.push('--data', 'RESULTS');
  return words.map((word, at) => [at > 0 && ' ', h('span', {}, quoted(word))]);
}

/** @param {Question} question @param {string} format */
async function download(question, format) {
  const href = URL.createObjectURL(await answerAsFile(question, format));
  h('a', {href, download: `${question.game}.${format}`}).click();
  URL.revokeObjectURL(href);
}

/** @param {Form} form @param {() => Question | Refusal} question */
export function sharingPanel(form, question) {
  const command = h('code', {tabindex: 0});
  const status = h('div', {class: 'aside', role: 'status'});
  const copyLink = async () => {
    // Browsers give the clipboard only to HTTPS and localhost, so not to a guest on the host's network.
    const copied = await navigator.clipboard?.writeText(location.href).then(
      () => true,
      () => false,
    );
    const box = h('input', {readonly: true, value: location.href, 'aria-label': 'The link'});
    status.replaceChildren(
      copied ? 'The link is copied.' : box,
      fitsInLink(form.settings) ? '' : ' Your file is too long for a link, so send it too.',
    );
    box.select();
  };
  const save = async (/** @type {string} */ format) => {
    const asked = question();
    if (asked instanceof Refusal) return;
    await download(asked, format).catch((error) => fill(status, explanation(form, asRefusal(error))));
  };
  const card = h(
    'section',
    {class: 'card sharing', 'aria-label': 'Take it with you'},
    h('h2', {}, 'Take it with you'),
    h(
      'div',
      {class: 'stack'},
      h(
        'div',
        {class: 'actions'},
        h('button', {class: 'button', onclick: copyLink}, icon('link'), 'Copy link'),
        ['json', 'csv'].map((format) =>
          h(
            'button',
            {class: 'button', 'aria-label': `Download ${format.toUpperCase()}`, onclick: () => save(format)},
            icon('save'),
            format.toUpperCase(),
          ),
        ),
      ),
      status,
      h('div', {}, aside('The same question as a command:'), command),
    ),
  );
  /** @type {Settings | undefined} */
  let shown;
  return form.watch(card, () => {
    const asked = form.hindrance ?? question();
    card.hidden = asked instanceof Refusal || asked === 'opening';
    if (asked instanceof Refusal || asked === 'opening' || shown === form.settings) return;
    shown = form.settings;
    fill(command, commandLine(form, asked));
    fill(status);
  });
}
