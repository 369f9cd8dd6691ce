// What the screens start from. None of it is a person's own work.

const FILES = ['armies.txt', 'craps.json', 'fighters.csv', 'kuhn.json', 'serve.json'];

/** @type {Record<string, string>} */
export const samples = {
  penalty: 'Penalty,Dive left,Stay,Dive right\nKick left,60,95,95\nMiddle,80,20,80\nKick right,90,90,70',
  elements: 'fire beats grass\ngrass beats water\nwater beats fire\n',
  results: 'outcome,count\nwolves win,6843\nvillage wins,3157\n',
};

export const loadSamples = () =>
  Promise.all(
    FILES.map(async (name) => {
      samples[name] = await (await fetch(`examples/${name}`)).text();
    }),
  );

/** @param {string | undefined} text */
export const isSample = (text) => Object.values(samples).some((sample) => sample === text);
