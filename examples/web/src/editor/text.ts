import { translated } from "../shell/language";

type Reason =
  "too_many" | "in_water" | "in_own_den" | "both_dens_entered" | "no_pieces" | "unguarded";

export const text = translated({
  en: {
    title: "Set up a position",
    tip: "Pick a piece under the board, then tap its squares. Drag a piece to move it, or off the board to remove it.",
    game: "Game",
    sideToMove: "To move",
    clear: "Clear",
    usual: "Reset",
    play: "Play",
    over: "The game is already over. ",
    toSetUp: (side: string) => `The game begins with ${side}’s setup`,
    notRead: (game: string) => `This text is not a position of ${game}, so the board is unchanged.`,
    reasons: {
      too_many: (piece) => `There is one ${piece} too many.`,
      in_water: (piece, square) =>
        `The ${piece} on ${square} is in the river, which only rats enter.`,
      in_own_den: (piece, square) => `The ${piece} on ${square} is in its own den.`,
      both_dens_entered: () => "Both dens have been entered, but the game ends with the first.",
      no_pieces: () => "Put some pieces on the board.",
      unguarded: (piece, square) => `The ${piece} on the trap ${square} has no friend beside it.`,
    } as Record<Reason, (piece: string, square: string) => string>,
  },
  "zh-Hans": {
    title: "摆局面",
    tip: "先在棋盘下方选一枚棋子，再点要放的格子。拖动棋子可以移动它，拖出棋盘即可拿掉。",
    game: "棋类",
    sideToMove: "先走方",
    clear: "清空",
    usual: "初始局面",
    play: "对弈",
    over: "对局已经结束。",
    toSetUp: (side) => `对局从${side}布阵开始`,
    notRead: (game) => `这段文本不是${game}的局面，棋盘未改动。`,
    reasons: {
      too_many: (piece) => `${piece}太多了。`,
      in_water: (piece, square) => `${square} 的${piece}在河里，但只有鼠能下河。`,
      in_own_den: (piece, square) => `${square} 的${piece}在己方兽穴里。`,
      both_dens_entered: () => "两个兽穴都被攻入，但攻入第一个时对局就已结束。",
      no_pieces: () => "请在棋盘上放一些棋子。",
      unguarded: (piece, square) => `陷阱 ${square} 上的${piece}身边没有己方棋子。`,
    },
  },
  "zh-Hant": {
    title: "擺局面",
    tip: "先在棋盤下方選一枚棋子，再點要放的格子。拖曳棋子可以移動它，拖出棋盤即可拿掉。",
    game: "棋類",
    sideToMove: "先走方",
    clear: "清空",
    usual: "初始局面",
    play: "對弈",
    over: "對局已經結束。",
    toSetUp: (side) => `對局從${side}佈陣開始`,
    notRead: (game) => `這段文字不是${game}的局面，棋盤未變更。`,
    reasons: {
      too_many: (piece) => `${piece}太多了。`,
      in_water: (piece, square) => `${square} 的${piece}在河裡，但只有鼠能下河。`,
      in_own_den: (piece, square) => `${square} 的${piece}在己方獸穴裡。`,
      both_dens_entered: () => "兩個獸穴都被攻入，但攻入第一個時對局就已結束。",
      no_pieces: () => "請在棋盤上放一些棋子。",
      unguarded: (piece, square) => `陷阱 ${square} 上的${piece}身邊沒有己方棋子。`,
    },
  },
});
