import type { GameName } from "../../index.js";

/** What a refusal's sentence may mention. */
export interface Subject {
  readonly game: GameName;
  /** The square at fault, and the name of the piece on it. */
  readonly square: string;
  readonly piece: string;
}

const refusals = {
  game_over: () => "The game is over.",
  not_your_turn: () => "It is not your turn.",
  view_only: () => "No piece can be moved here now.",
  no_piece: ({ square }) => `There is no piece on ${square}. Pick a piece first.`,
  wrong_side: ({ piece }) => `The ${piece} belongs to the other side.`,
  out_of_reach: ({ game }) =>
    `A piece ${game === "jungle" ? "moves" : "steps"} one square up, down, left or right.`,
  occupied: ({ piece, square }) => `The ${piece} is in the way on ${square}.`,

  cannot_swim: () => "Only a rat can enter the river.",
  cannot_jump: () => "This animal cannot jump the river that way.",
  jump_blocked: ({ square }) => `The rat on ${square} blocks the jump.`,
  own_den: () => "A piece cannot enter its own den.",
  across_bank: () => "This capture is not allowed between the river and the bank.",
  fight_in_water: () => "Under these rules, rats do not fight in the river.",
  trapped: () => "Under these rules, a piece on an enemy trap cannot capture.",
  elephant_takes_rat: () => "The elephant cannot take the rat.",
  outranked: ({ piece }) => `The ${piece} is stronger, so this piece cannot take it.`,
  chase_7_3: ({ square }) =>
    `Rule 7-3: this animal has entered ${square} three times in your last seven moves.`,
  chase_17_5: ({ square }) =>
    `Rule 17-5: this animal has kept to five squares for 17 moves, and ${square} is one of them.`,

  frozen: ({ piece, square }) =>
    `The ${piece} on ${square} is frozen: a stronger enemy is beside it, and no friend.`,
  rabbit_backward: () => "A rabbit cannot step backward.",
  no_pusher: ({ piece }) =>
    `To push or pull the ${piece}, you need a stronger piece beside it. An equal one is not enough.`,
  push_on_last_step: () => "A push takes two steps, and only one is left.",
  unfinished_push: ({ square }) => `Finish the push first: step a marked piece into ${square}.`,
  too_many_steps: () => "All four steps are used. End the turn, or step back.",
  empty_move: () => "Take at least one step before you end the turn.",
  no_change: () => "A turn must change the board. This one would leave it as it was.",
  repetition: () => "This turn would bring about the same position for the third time.",
  outside_home: () => "A side sets up on its own two home rows.",
  same_piece: () => "Those two pieces are alike, so a swap would change nothing.",
  short_setup: () => "Under these rules, a setup needs all sixteen pieces.",
  no_rabbit: () => "A setup needs at least one rabbit.",
} satisfies Record<string, (subject: Subject) => string>;

export const en = {
  refusals: refusals as Record<keyof typeof refusals, (subject: Subject) => string>,
  stuck: (piece: string, square: string): string => `The ${piece} on ${square} has nowhere to go.`,
  forbidden: "The rules do not allow that.",
  somePiece: "piece",

  arrange: "Tap two pieces to swap them, then press Ready.",
  arrangeHandicap: "Swap pieces, or move some to the middle to leave them out. Then press Ready.",
  finishPush: (square: string): string => `Finish the push: step a marked piece into ${square}.`,
  goal: "Your rabbit is on the goal. End the turn to win.",
  endToWin: "End the turn to win.",
  endLoses: "Careful: if you end the turn now, you lose the game.",
  losesPiece: (to: string, piece: string): string => `Careful: going to ${to} loses the ${piece}.`,
  losesGame: (to: string): string => `Careful: going to ${to} loses the game.`,
  toMove: (side: string): string => `It is ${side}'s turn.`,
  wins: (side: string): string => `The game is over: ${side} wins.`,
  draw: "The game is a draw.",
  takenBack: "Taken back.",

  board: (game: GameName): string =>
    `${game === "jungle" ? "Jungle" : "Arimaa"} board. Arrow keys move, Enter picks, Escape cancels.`,
  palette: "Pieces to place",
  erase: "Remove pieces",
  stepBack: "Step back",
  endTurn: "End turn",
  ready: "Ready",
  stepsLeft: (steps: number): string => `Steps left: ${steps}`,

  comma: ", ",
  space: " ",
  empty: "empty",
  rank: (rank: number): string => `rank ${rank}`,
  terrain: { land: "", water: "river", trap: "trap", den: "den" },
  lost: (piece: string): string => `${piece} was captured here`,
  hinted: (animal: string): string => `hint: ${animal}`,
  marks: {
    frozen: "frozen",
    weakened: "weakened by the trap",
    bench: "left out of the setup",
    pushable: "can be pushed",
    pullable: "can be pulled",
    pusher: "can finish the push",
    vacated: "finish the push here",
    move: "move here",
    swap: "swap with this",
    capture: "captures",
    loses_piece: "loses your piece",
    loses_game: "loses the game",
    last: "last move",
    selected: "",
  },
  offers: { pushable: "Push", pullable: "Pull" },
};
