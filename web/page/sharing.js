// The question as a link, as a command, and as a file to download.
import {fitsInLink} from './address.js';
import {Refusal, send} from './api.js';
import {aside, fill, h, icon} from './dom.js';

/** @param {string} word */
const quoted = (word) => (/^[\w%+,./:=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/** @param {Form} form @param {Question} question */
function commandLine(form, {game, command, settings, file}) {
  const words = ['oddsmith', ...(command ? [command] : []), game];
  if (file !== undefined && command !== 'check') words.push('FILE');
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
  if (file !== undefined && command === 'check') words.push('--data', 'FILE');
  return words.map((word, at) => [at > 0 && ' ', h('span', {}, quoted(word))]);
}

/** @param {Question} question @param {string} format */
async function download(question, format) {
  const response = await send({...question, settings: {...question.settings, format}});
  const href = URL.createObjectURL(await response.blob());
  h('a', {href, download: `${question.game}.${format}`}).click();
  URL.revokeObjectURL(href);
}

/** @param {Form} form @param {() => Question} question */
export function sharingPanel(form, question) {
  const command = h('code', {tabindex: 0});
  const status = h('p', {class: 'aside', role: 'status'});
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
  const save = (/** @type {string} */ format) =>
    download(question(), format).catch((error) => {
      status.textContent =
        error instanceof Refusal ? form.reword(error.message) : 'The server did not answer.';
    });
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
  return form.watch(card, () => {
    fill(command, commandLine(form, question()));
    status.textContent = '';
  });
}
