// The JSON that the page reads. docs/schemas/ has the whole of it.

type Num = {exact?: string, lower?: string, upper?: string, approx?: number | null, infinite?: number};
type Numbers = Record<string, Num>;
type Rules = Record<string, string | number | boolean | (string | number)[]>;
type Settings = Record<string, string>;
type Child = Node | string | null | undefined | false | Child[];

interface Mention {name: string, value: string}
type Message = (string | Mention)[];

interface Option {
  name: string;
  type: string;
  purpose: string;
  help: Message;
  placeholder?: string;
  default?: string;
  choices?: string[];
  least?: number;
  most?: number;
  needs?: Settings;
  excludes?: string[];
  positional?: boolean;
}
interface Entry {name: string, summary: string, example: string, options: Option[]}
interface Catalogue {games: Entry[], tools: Entry[], commands: Entry[]}

interface Question {
  game: string;
  command?: string;
  settings: Settings;
  files?: Record<string, string | Blob>;  // by the setting that holds each, the game's before any results
  otherwise?(refusal: Refusal): Question | false | undefined;  // to ask in its place
}
type Asked = Question | Refusal | 'opening';
interface Reading {description: string, options: [string, string][]}
interface Reply<Data> {
  data: Data;
  warnings: Message[];
  notes: Message[];
  players?: Settings;  // what `max` and `min` are called
  views?: [string, string, string][];  // a player, a view that is only a number, and its label
  facts?: Record<string, number>;
}
interface RefusalData {
  error: string;
  cause?: Message;
  ways?: Message[];
  option?: string;
  line?: number;
  column?: number;
  readings?: Reading[];
  isNoGame?: boolean;
  headline?: string;  // these two are the page's own
  isPrompt?: boolean;
}

interface GridCell {text: string, line: number, column: number, implied?: string}
interface GridData {isChart: boolean, isSound: boolean, rows: GridCell[], columns: GridCell[], cells: GridCell[][]}

type Side = 'row' | 'column';
interface InformationSet {player: string, history: string[], moves: Numbers}
interface Answer {
  parameters: Rules;
  given?: string;
  depends_on_strategies?: boolean;
  outcomes: Numbers;
  expectations: Numbers;
  distributions?: Record<string, Numbers>;
  strategies?: Record<string, unknown>;
  information_sets?: InformationSet[];
  moves?: Numbers;
  taken?: Num[];
  analysis?: {
    unique: Record<Side, boolean>,
    dominated: Record<Side, Record<string, Numbers>>,
    ranges?: Record<Side, Record<string, {least: Num, most: Num}>>,
    transitive?: boolean,  // only where both players face the same game
  };
  against?: {optimal_payoff: Num, best_response: string, best_payoff: Num, payoffs?: Numbers};
  read?: {unknown?: string[][]};
  cross_check?: Verdict;
}
interface Table {rows: Answer[]}
interface Deck {wolves: number, roles: string[], outcomes: Numbers}

interface Cell {name: string, mean?: boolean, observed: number, expected: number, p_value: number}
interface Verdict {
  verdict: string;
  trials: number;
  alpha: number;
  p_value: number;
  detectable_bias: number;
  note?: string;
  impossible?: {name: string, line?: number};
  cells: Cell[];
  better_fit: Rules[];
  parameters: Rules;
  axes?: string[];  // with these two, it is a sweep and has no cells of its own
  rows?: Verdict[];
}

type Form = import('./form.js').Form;
type Refusal = import('./api.js').Refusal;

interface Summary {headline: string, brief?: string, body: Child}

interface View {
  title: string;  // the question, in its asker's words
  icon: string;
  tab: string;
  games: string[];  // of the catalogue, for which this is the screen
  starter(kind?: string): Settings;
  game(settings: Settings): string;
  kind?: (settings: Settings) => string;  // each keeps its own work; by default, the game
  build(form: Form): {controls: Child, answer: HTMLElement, more: Child};
}
