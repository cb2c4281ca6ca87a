// The buttons with which a move is made, and the line that says what to do.
import { button, make } from "./dom.js";
import { capital } from "./words.js";

/** @import { Move, Token } from "./types.js" */
/** @import { Picking } from "./picking.js" */
/** @import { Words } from "./words.js" */

/**
 * @typedef {object} Hands what the buttons do
 * @property {(text: string) => void} play
 * @property {(move: Move | null) => void} preview
 * @property {() => void} redraw after the picking has changed
 */

/** A call that can name more values than this gets a list of them, and not a button for each. */
const MOST_VALUES = 6;

/** @param {Picking} picking */
export function instruction(picking) {
  if (picking.call) return `Pick the cards for “${picking.call}”.`;
  if (!picking.playsCards) return "Your call.";
  if (!picking.played.length) return "Your turn: pick a card to play.";
  if (picking.isUnlisted) return "Too many moves to show. Pick the cards, and try.";
  if (picking.isCrowded) return "Pick from the cards that are lit.";
  if (!picking.listed().length) return "Those cards make no move.";
  return picking.turned ? "Play the card that you turned up." : "Choose your move.";
}

/** @type {(picking: Picking, tokens: Token[], words: Words, hands: Hands) => HTMLElement[]} */
export function choicesFor(picking, tokens, words, hands) {
  /** @type {(move: Move, look?: string) => HTMLElement} */
  const offer = (move, look) => {
    const element = button(words.label(move), () => hands.play(move.text), `move ${look ?? ""}`);
    Object.assign(element, { value: move.text, ariaLabel: words.aloud.label(move) });
    for (const name of ["pointerenter", "focus"])
      element.addEventListener(name, () => hands.preview(move));
    for (const name of ["pointerleave", "blur"])
      element.addEventListener(name, () => hands.preview(null));
    return element;
  };
  const moves = picking.listed().map((move, at) => offer(move, at ? "" : "primary"));
  const stranded = picking.stranded(tokens);
  if (stranded.length > MOST_VALUES) {
    const ways = stranded.map((move) => ({ label: words.label(move), text: move.text }));
    moves.push(chooser("Play", ways, "move", hands.play));
  } else moves.push(...stranded.map((move) => offer(move)));
  const others = picking.offers.filter(({ call, text }) => call && text !== picking.hinted?.text);
  const calls = [...new Set(others.map(({ call }) => String(call)))].flatMap((call) => {
    const ways = others.filter((move) => move.call === call);
    if (call === picking.call) return [];
    if (ways.some(({ taken }) => taken.length)) {
      return button(`${capital(call)}…`, () => (picking.begin(call), hands.redraw()), "call");
    }
    if (ways.length <= MOST_VALUES) return ways.map((move) => offer(move, "call"));
    const values = ways.map((move) => ({ label: words.named(move), text: move.text }));
    return chooser(capital(call), values, "move call", hands.play);
  });
  const canCancel = picking.call && picking.offers.some(({ call }) => call !== picking.call);
  const cancel = canCancel ? [button("Cancel", () => (picking.clear(), hands.redraw()))] : [];
  return [...moves, ...tries(picking, words, hands), ...calls, ...cancel];
}

/**
 * What the cards picked might be meant for, though it is not on offer. The rules will say why not.
 * @type {(picking: Picking, words: Words, hands: Hands) => HTMLElement[]}
 */
function tries(picking, words, { play }) {
  const { played, taken, call, hinted } = picking;
  if (hinted || !(played.length || (call && taken.length))) return [];
  const kinds = picking.exact().map(({ kind }) => kind);
  const look = picking.isUnlisted ? "try" : "try doubtful";
  const [kind, label] = call
    ? ["call", capital(call)]
    : taken.length
      ? ["capture", "Take these"]
      : ["trail", "Trail"];
  const found = kinds.some((each) => each === kind)
    ? []
    : [button(label, () => play(picking.tried()), look)];
  if (call || !taken.length || kinds.includes("build")) return found;
  const values = Array.from({ length: words.parcel.layout.highestBuild }, (_, at) => at + 1);
  const builds = values.map((value) => ({ label: String(value), text: picking.tried(value) }));
  return builds.length ? [...found, chooser("Build", builds, look, play)] : found;
}

/**
 * A button, and a list of the values that it might name.
 * @type {(label: string, ways: { label: string, text: string }[], look: string, play: Hands["play"]) => HTMLElement}
 */
function chooser(label, ways, look, play) {
  const options = ways.map((way) => make("option", { value: way.text }, way.label));
  const list = make("select", { "aria-label": `What to ${label.toLowerCase()}` }, options);
  return make(
    "span",
    { class: "chooser" },
    button(label, () => play(list.value), look),
    list,
  );
}
