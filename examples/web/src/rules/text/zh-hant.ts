import type { en } from "./en";

const can = (may: boolean): string => (may ? "可以" : "不能");

export const zhHant: typeof en = {
  title: (game) => `${game}規則`,
  space: "",
  comma: "、",
  goal: "怎樣獲勝",
  moving: "走法",
  traps: "陷阱",

  jungle: {
    goal: "任意棋子走進對方獸穴，或吃光對方棋子，即獲勝。輪到走棋卻無子可動的一方判負。",
    goalPicture: "紅方狼走進藍方獸穴，獲勝。",
    move: "紅方先走。每次把一枚棋子向上下左右走一格，不能斜走，也不能走進己方獸穴。",
    tap: "先點棋子，再點它旁邊的圓點。也可以直接把棋子拖過去。",
    movePicture: "圓點是狗可以走的位置。",
    capturing: "吃子",
    capture: (ranks) => `走到同級或更低級的敵子上，就吃掉它。棋子上的數字是等級：${ranks}。`,
    ratAndElephant: (takesRat) => `此外，鼠可以吃象；象${can(takesRat)}吃鼠。`,
    equalsDie: "同級相吃時，兩枚棋子同歸於盡，除非被吃的棋子已被陷阱削弱。",
    capturePicture: "豹可以吃貓，不能吃虎。",
    river: "河",
    swim: "只有鼠能下河。",
    fightInWater: (may) => `兩鼠在河中${can(may)}互吃。`,
    fightAcrossBank: (may) => `河中的鼠與岸上的鼠${can(may)}互吃。`,
    swimmerTakesElephant: (may) => `河中的鼠${can(may)}吃岸上的象。`,
    bank: "其他動物都不能吃河中的鼠。",
    jumps: (animal, ways) => `${animal}${ways}。`,
    ways: {
      both: "可以橫著或直著跳過河",
      lengthwise: "只能直著跳河，越過三格",
      sideways: "只能橫著跳河，越過兩格",
    },
    block: (ownBlocks) =>
      ownBlocks
        ? "任何一方的鼠擋在河中時，都不能跳。"
        : "對方的鼠擋在河中時不能跳，己方的鼠不妨礙。",
    noJumps: "任何動物都不能跳河。",
    riverPicture: "圓點是獅可以走的位置。右邊有鼠擋路。",
    traps: "每個獸穴旁有三個陷阱。紅方的是 c1、d2、e1，藍方的是 c9、d8、e9。",
    weakens: (ownToo) =>
      ownToo
        ? "棋子站在任何陷阱上（包括己方的）都會被削弱：任何敵子都能吃它。"
        : "棋子站在對方陷阱上會被削弱：任何敵子都能吃它。己方陷阱對自己沒有影響。",
    trappedAttacks: (may) =>
      may ? "被削弱的棋子仍按原來的等級吃子。" : "在對方陷阱中的棋子不能吃子。",
    trapPicture: "象在紅方的陷阱裡，連貓也能吃它。",
    draws: "和棋與重複走子",
    noCapture: (limit) =>
      limit === null ? "無吃子的步數沒有上限。" : `雙方合計連續 ${limit} 步無吃子，即為和棋。`,
    repetition: (draws) => (draws ? "同一局面第三次出現，即為和棋。" : "局面重複不算和棋。"),
    chase73:
      "7-3 規則：一枚棋子在己方最近七步中已三次進入某格，就不能再進入該格。這七步中有一步進過陷阱，或它正受敵子威脅時除外。",
    chase175:
      "17-5 規則：己方最近十七步都由同一枚棋子走出，且只到過不超過五個格子、其中沒有陷阱，它下一步就不能進入這些格子。",
  },

  arimaa: {
    goal: "回合結束時，你有一隻兔子在對方底線上，即獲勝。",
    elimination: (wins) =>
      wins ? "對方沒有兔子了，你也獲勝。" : "一方失去所有兔子後，對局仍然繼續。",
    immobilization: "無子可動的一方判負。沒有和棋。",
    goalPicture: "金方的兔子走上對方底線。",
    setting: "佈陣",
    setup:
      "金方先在己方兩排內擺好十六枚棋子，然後銀方佈陣。點兩枚棋子可交換位置，擺好後按「佈陣完成」。",
    handicap: "要讓子，就把棋子移到中間兩排，它們不會上場。至少要留一隻兔子。",
    strength: "棋子由強到弱是：象、駱駝、馬、狗、貓、兔。棋子上的數字表示強弱。",
    ranksPicture: "六種動物，由強到弱。",
    steps:
      "金方先走。每回合走一到四步，可以隨意分給多枚棋子。每步走到上下左右相鄰的空格。不能斜走，斜對角也不算相鄰。兔子不能後退。",
    tap: "先點棋子，再點它旁邊的圓點，或直接拖過去。按「退一步」收回一步，按「結束回合」走完本回合。",
    stepPicture: "兔子只能向前或向兩側走。",
    pushing: "推與拉",
    dislodge: "棋子可以花兩步推或拉相鄰的較弱敵子，同級的推不動也拉不動。",
    push: "推：先點敵子，再點它旁邊的空格，然後把你較強的棋子走進敵子原來的格子。",
    pull: "拉：先把自己的棋子走開，再點敵子和你剛離開的格子。",
    pushPicture: "推：狗先動。",
    pullPicture: "拉：象先動。",
    freezing: "凍結",
    frozen:
      "與更強的敵子相鄰、身邊又沒有己方棋子的棋子會被凍結。被凍結的棋子不能走，也不能推或拉，但仍會被對方推或拉。",
    frozenPicture: "b4 的貓被凍結。e4 的貓身邊有同伴，可以行動。",
    traps:
      "四個陷阱是 c3、f3、c6、f6。陷阱上的棋子身邊一旦沒有己方棋子，就立即被吃掉，回合中途也一樣。所以吃子的辦法是把敵子推或拉進陷阱，或把保護它的棋子弄走。",
    trapPicture: "貓保護著陷阱上的狗。貓無論往哪裡走，狗都會被吃掉。",
    repeating: "重複局面",
    change: "每回合必須改變局面。",
    repetition: (loses) =>
      loses ? "讓同一局面第三次出現的一方判負。" : "不能讓同一局面第三次出現。",
    notice:
      "印度鬥獸棋（Arimaa）由 Omar Syed 和 Aamir Syed 發明，其名稱是商標。本頁與商標所有者無關，也未獲其授權。",
  },

  board: {
    title: "棋盤上的標記",
    marks:
      "圓點是所選棋子可走的位置，紅色圓環表示吃子。黃色三角警告你會失去己方棋子，帶叉的黑色標誌警告你會輸棋。藍色箭頭是上一著，綠色箭頭是提示。帶叉的小棋子表示它剛被吃掉。",
    keys: "使用鍵盤時，方向鍵在棋盤上移動，Enter 鍵選擇棋子或格子，Esc 鍵放下棋子。",
  },
};
