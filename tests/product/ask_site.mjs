// Asks the site's library under Node: node ask_site.mjs FOLDER. A line in is {address, file}, and a line out is
// {status, body, seconds}.
import {readFileSync} from 'node:fs';
import {pathToFileURL} from 'node:url';

async function main(folder) {
  const {startLibrary} = await import(pathToFileURL(`${folder}/library.js`));
  const ask = await startLibrary(await WebAssembly.compile(readFileSync(`${folder}/oddsmith.wasm`)));
  for (const line of readFileSync(0, 'utf8').split('\n').filter(Boolean)) {
    const {address, file} = JSON.parse(line);
    const start = performance.now();
    const {status, body} = ask(address, file ? readFileSync(file) : undefined);
    const seconds = (performance.now() - start) / 1000;
    console.log(JSON.stringify({status, body: new TextDecoder().decode(body), seconds}));
  }
}

main(process.argv[2]);
