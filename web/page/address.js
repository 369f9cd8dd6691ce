// The address holds the question, as in #/werewolf?players=12. It comes after the #, where a pasted file may
// be longer than a server would take.

const LONGEST_TEXT = 30000;

/**
 * Whether a link has room for all of these. A longer file stays in this tab's history.
 * @param {Settings} settings
 */
export const fitsInLink = (settings) => (settings.text ?? '').length <= LONGEST_TEXT;

/** @returns {{screen: string, settings?: Settings}} without settings where the address has none */
export function readAddress() {
  const [, screen = '', query] = /^#\/([^?]*)(?:\?(.*))?$/s.exec(location.hash) ?? [];
  if (query === undefined) return {screen};
  return {screen, settings: {...Object.fromEntries(new URLSearchParams(query)), ...history.state}};
}

/** @param {string} screen @param {Settings} settings */
export function addressOf(screen, settings) {
  const query = new URLSearchParams(settings);
  if (!fitsInLink(settings)) query.delete('text');
  return `#/${screen}?${query.toString().replaceAll('%2C', ',')}`;
}

/** @param {string} screen @param {Settings} settings @param {boolean} replace the history's last entry */
export function writeAddress(screen, settings, replace) {
  const unlinked = fitsInLink(settings) ? null : {text: settings.text};
  history[replace ? 'replaceState' : 'pushState'](unlinked, '', addressOf(screen, settings));
}
