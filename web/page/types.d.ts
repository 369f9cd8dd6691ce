// The JSON that the page reads. docs/schemas/ has the whole of it.

type Num = {exact?: string, lower?: string, upper?: string, approx?: number | null, infinite?: number};
type Numbers = Record<string, Num>;
type Rules = Record<string, string | number | boolean | (string | number)[]>;
type Settings = Record<string, string>;
type Child = Node | string | null | undefined | false | Child[];

interface Option {
  name: string;
  type: string;
  purpose: string;
  help: string;
  placeholder?: string;
  default?: string;
  choices?: string[];
  least?: number;
  most?: number;
  needs?: Settings;
  excludes?: string[];
  positional?: boolean;
}
interface Entry {name: string, summary: string, options: Option[]}
interface Catalogue {games: Entry[], tools: Entry[], commands: Entry[]}

interface Question {game: string, command?: string, settings: Settings, file?: string}
interface Reading {shape: string, description: string, left_out: string[], options: [string, string][]}
interface Reply<Data> {data: Data, warnings: string[], notes: string[]}

type Side = 'row' | 'column';
interface InformationSet {player: string, history: string[], moves: Numbers}
interface Answer {
  parameters: Rules;
  given?: string;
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
  };
  against?: {optimal_payoff: Num, best_response: string, best_payoff: Num, payoffs?: Numbers};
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

interface View {
  title: string;  // the question, in its asker's words
  icon: string;
  tab: string;
  starter(): Settings | Promise<Settings>;
  game(settings: Settings): string;
  build(form: Form): {controls: Child, answer: HTMLElement, more: Child};
}
