import { translated } from "../shell/language";

export const text = translated({
  en: {
    stepBack: "Step back",
    endTurn: "End turn",
    ready: "Ready",
    undo: "Undo",
    hint: "Hint",
    playHint: "Play hint",
    replay: "Replay",
    review: "Review",
    newGame: "New game",

    opponent: "Opponent",
    level: "Level",
    side: "Your side",
    playAs: (side: string, isFirst: boolean) => `${side}, ${isFirst ? "first" : "second"}`,
    countsAs: (level: string) =>
      `This game counts as ${level}, because that level has moved in it.`,
    forNewGame: "These settings are for a new game. The one on the board will stay in your games.",
    start: "Start the new game",
    cancel: "Cancel",

    count: (side: string, pieces: number) => `${side}: ${pieces} piece${pieces === 1 ? "" : "s"}`,
    noCapture: "No capture",
    stepsLeft: "Steps left",

    stop: ". ",
    toMove: (side: string) => `${side} to move`,
    yourMove: (side: string) => `Your move (${side})`,
    thinking: "The computer is thinking…",
    showing: "Showing the move…",
    handicap:
      "The computer’s setup: move pieces to the middle to leave them out, then press Ready.",
    troubles: {
      failed: "The computer could not think. Check your connection, and press Try again.",
      slow: "The computer is slow to start. Wait, or press Try again.",
    },
    drawIn: (moves: number) =>
      moves === 1
        ? "The game is drawn unless this move captures or wins."
        : `The game is drawn after ${moves} more moves without a capture.`,
    wouldRepeat: (from: string, to: string) =>
      `${from} to ${to} would repeat a position a third time, and draw.`,
    repeated: {
      jungle: "This position has come twice. A third time is a draw.",
      arimaa: "This position has come twice. The rules are against a third time.",
    },
    chased: (from: string, to: string) => `The rule against chasing forbids ${from} to ${to}.`,

    seekingHint: "Looking for a hint…",
    hintIs: "Hint: ",
    hintStep: (number: number) => `Hint, step ${number}: `,
    hintToEnd: "Hint: press End turn.",
    setupHint: "Hint: the small pieces show a setup. Play hint arranges it.",
    lastMove: (side: string) => `${side}’s last move`,
    showAgain: "Show again",
    howTo: "How to play",
    tips: {
      jungle: "Tap a piece, then where it goes. Walk any piece into the enemy’s den to win.",
      setup:
        "Tap two of your pieces to swap them, or leave them as they are. Then press Ready. To win, bring a rabbit to the far edge.",
      arimaa:
        "Tap a piece, then where it goes. Take up to four steps with any of your pieces, then press End turn. To win, bring a rabbit to the far edge.",
    },
  },
  "zh-Hans": {
    stepBack: "退一步",
    endTurn: "结束回合",
    ready: "布阵完成",
    undo: "悔棋",
    hint: "提示",
    playHint: "照提示走",
    replay: "回放",
    review: "复盘",
    newGame: "新对局",

    opponent: "模式",
    level: "难度",
    side: "执子",
    playAs: (side, isFirst) => `执${side.charAt(0)}${isFirst ? "先手" : "后手"}`,
    countsAs: (level) => `电脑在本局用过“${level}”难度，因此本局按“${level}”计。`,
    forNewGame: "这些设置用于新对局。当前对局会保留在对局列表中。",
    start: "开始新对局",
    cancel: "取消",

    count: (side, pieces) => `${side}：${pieces} 枚棋子`,
    noCapture: "无吃子",
    stepsLeft: "剩余步数",

    stop: "。",
    toMove: (side) => `轮到${side}`,
    yourMove: (side) => `轮到你走（${side}）`,
    thinking: "电脑思考中…",
    showing: "正在演示着法…",
    handicap: "这是电脑的布阵：把要让的棋子移到棋盘中间，再按“布阵完成”。",
    troubles: {
      failed: "电脑无法思考。请检查网络，再按“重试”。",
      slow: "电脑启动较慢。请稍候，或按“重试”。",
    },
    drawIn: (moves) =>
      moves === 1 ? "这一步不吃子也不获胜，即为和棋。" : `再走 ${moves} 步无吃子即为和棋。`,
    wouldRepeat: (from, to) => `从 ${from} 走到 ${to} 会第三次重复局面，成为和棋。`,
    repeated: {
      jungle: "此局面已出现两次，第三次即为和棋。",
      arimaa: "此局面已出现两次，规则不容许第三次。",
    },
    chased: (from, to) => `禁止长捉：不能从 ${from} 走到 ${to}。`,

    seekingHint: "正在寻找提示…",
    hintIs: "提示：",
    hintStep: (number) => `提示第 ${number} 步：`,
    hintToEnd: "提示：按“结束回合”。",
    setupHint: "提示：小棋子是建议的布阵，按“照提示走”即可摆好。",
    lastMove: (side) => `${side}的上一着`,
    showAgain: "再看一遍",
    howTo: "怎么玩",
    tips: {
      jungle: "先点棋子，再点它要去的格子。任意棋子走进对方兽穴即获胜。",
      setup:
        "点两枚己方棋子可交换位置，也可以不换，然后按“布阵完成”。把一只兔子送到对方底线即获胜。",
      arimaa:
        "先点棋子，再点它要去的格子。每回合最多走四步，可分给多枚棋子，然后按“结束回合”。把一只兔子送到对方底线即获胜。",
    },
  },
  "zh-Hant": {
    stepBack: "退一步",
    endTurn: "結束回合",
    ready: "佈陣完成",
    undo: "悔棋",
    hint: "提示",
    playHint: "照提示走",
    replay: "重播",
    review: "覆盤",
    newGame: "新對局",

    opponent: "模式",
    level: "難度",
    side: "執子",
    playAs: (side, isFirst) => `執${side.charAt(0)}${isFirst ? "先手" : "後手"}`,
    countsAs: (level) => `電腦在本局用過「${level}」難度，因此本局按「${level}」計。`,
    forNewGame: "這些設定用於新對局。目前的對局會保留在對局列表中。",
    start: "開始新對局",
    cancel: "取消",

    count: (side, pieces) => `${side}：${pieces} 枚棋子`,
    noCapture: "無吃子",
    stepsLeft: "剩餘步數",

    stop: "。",
    toMove: (side) => `輪到${side}`,
    yourMove: (side) => `輪到你走（${side}）`,
    thinking: "電腦思考中…",
    showing: "正在示範著法…",
    handicap: "這是電腦的佈陣：把要讓的棋子移到棋盤中間，再按「佈陣完成」。",
    troubles: {
      failed: "電腦無法思考。請檢查網路，再按「重試」。",
      slow: "電腦啟動較慢。請稍候，或按「重試」。",
    },
    drawIn: (moves) =>
      moves === 1 ? "這一步不吃子也不獲勝，即為和棋。" : `再走 ${moves} 步無吃子即為和棋。`,
    wouldRepeat: (from, to) => `從 ${from} 走到 ${to} 會第三次重複局面，成為和棋。`,
    repeated: {
      jungle: "此局面已出現兩次，第三次即為和棋。",
      arimaa: "此局面已出現兩次，規則不容許第三次。",
    },
    chased: (from, to) => `禁止長捉：不能從 ${from} 走到 ${to}。`,

    seekingHint: "正在尋找提示…",
    hintIs: "提示：",
    hintStep: (number) => `提示第 ${number} 步：`,
    hintToEnd: "提示：按「結束回合」。",
    setupHint: "提示：小棋子是建議的佈陣，按「照提示走」即可擺好。",
    lastMove: (side) => `${side}的上一著`,
    showAgain: "再看一遍",
    howTo: "怎麼玩",
    tips: {
      jungle: "先點棋子，再點它要去的格子。任意棋子走進對方獸穴即獲勝。",
      setup:
        "點兩枚己方棋子可交換位置，也可以不換，然後按「佈陣完成」。把一隻兔子送到對方底線即獲勝。",
      arimaa:
        "先點棋子，再點它要去的格子。每回合最多走四步，可分給多枚棋子，然後按「結束回合」。把一隻兔子送到對方底線即獲勝。",
    },
  },
});
