import { translated } from "../shell/language";

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

export const text = translated({
  en: {
    games: "Your games",
    allGames: (count: number) => `All games (${count})`,
    noGames: "Every game that you begin is kept here, until you delete it.",
    transferNote: "Games stay in this browser. Export gives a file that another one can import.",
    gamesUnderWay: "Under way",
    finishedGames: "Finished",
    analyses: "Analyses",
    analysis: "Analysis",
    showMore: "Show more",
    back: "Back",
    export: "Export",
    import: "Import",
    saveRecord: "Save record",

    underWay: (moves: number) =>
      moves > 0 ? `Under way, after ${counted(moves, "move")}` : "No move yet",
    twoPlayers: "Two players",
    youAs: (side: string) => `You: ${side}`,
    fromPosition: "From a given position",
    forked: "Played on in two ways",
    uncounted: "A second ending, not counted",
    notSaved: "Not saved",
    replay: "Replay",
    resume: "Play on",
    open: "Open",
    delete: "Delete",
    askDelete: "Delete this?",
    deleteForGood: "Delete for good",
    leavesResults: "The game will no longer count in Results.",
    staysCounted: "The game stays in Results, because an earlier version of this site counted it.",

    resultsIn: (game: string) => `Results: ${game}`,
    counts: { played: "Played", wins: "Wins", losses: "Losses", draws: "Draws" },
    resultsNote: "Wins, losses and draws are of whole games against the computer.",

    unsaved: (count: number) =>
      count > 0 ? `${counted(count, "game is", "games are")} not saved.` : "Games cannot be saved.",
    troubles: {
      full: "Storage is full. Saving goes on once there is room.",
      blocked: "This browser blocks storage. Export to keep your games.",
      later: "A later version of this site has the storage. Export, then reload.",
    },
    damaged: (count: number) =>
      `${counted(count, "stored item is", "stored items are")} damaged. All that could be read is here. The rest is kept as it is, and goes into an export.`,
  },
  "zh-Hans": {
    games: "你的对局",
    allGames: (count) => `全部对局（${count}）`,
    noGames: "你开始的每一局都会保存在这里，直到你删除为止。",
    transferNote: "对局保存在这个浏览器里。导出的文件可以在别的浏览器导入。",
    gamesUnderWay: "进行中",
    finishedGames: "已结束",
    analyses: "分析",
    analysis: "分析",
    showMore: "显示更多",
    back: "返回",
    export: "导出",
    import: "导入",
    saveRecord: "保存棋谱",

    underWay: (moves) => (moves > 0 ? `进行中，已走 ${moves} 着` : "尚未走棋"),
    twoPlayers: "双人同屏",
    youAs: (side) => `你：${side}`,
    fromPosition: "从指定局面开始",
    forked: "之后有两种不同的走法",
    uncounted: "另一个结局，不计入战绩",
    notSaved: "未保存",
    replay: "回放",
    resume: "继续",
    open: "打开",
    delete: "删除",
    askDelete: "要删除吗？",
    deleteForGood: "永久删除",
    leavesResults: "这一局将不再计入战绩。",
    staysCounted: "这一局已由本站的旧版本计入战绩，删除后战绩不变。",

    resultsIn: (game) => `战绩：${game}`,
    counts: { played: "局数", wins: "胜", losses: "负", draws: "和" },
    resultsNote: "胜、负、和只统计与电脑从头下完的对局。",

    unsaved: (count) => (count > 0 ? `有 ${count} 局未保存。` : "无法保存对局。"),
    troubles: {
      full: "存储空间已满，腾出空间后会自动保存。",
      blocked: "浏览器禁止存储，请导出以保留对局。",
      later: "存储已由本站的新版本接管，请先导出，再刷新页面。",
    },
    damaged: (count) =>
      `有 ${count} 项数据已损坏。能读取的都在这里，其余原样保留，导出时也会带上。`,
  },
  "zh-Hant": {
    games: "你的對局",
    allGames: (count) => `全部對局（${count}）`,
    noGames: "你開始的每一局都會儲存在這裡，直到你刪除為止。",
    transferNote: "對局儲存在這個瀏覽器裡。匯出的檔案可以在別的瀏覽器匯入。",
    gamesUnderWay: "進行中",
    finishedGames: "已結束",
    analyses: "分析",
    analysis: "分析",
    showMore: "顯示更多",
    back: "返回",
    export: "匯出",
    import: "匯入",
    saveRecord: "儲存棋譜",

    underWay: (moves) => (moves > 0 ? `進行中，已走 ${moves} 著` : "尚未走棋"),
    twoPlayers: "雙人對弈",
    youAs: (side) => `你：${side}`,
    fromPosition: "從指定局面開始",
    forked: "之後有兩種不同的走法",
    uncounted: "另一個結局，不計入戰績",
    notSaved: "未儲存",
    replay: "重播",
    resume: "繼續",
    open: "開啟",
    delete: "刪除",
    askDelete: "要刪除嗎？",
    deleteForGood: "永久刪除",
    leavesResults: "這一局將不再計入戰績。",
    staysCounted: "這一局已由本站的舊版本計入戰績，刪除後戰績不變。",

    resultsIn: (game) => `戰績：${game}`,
    counts: { played: "局數", wins: "勝", losses: "負", draws: "和" },
    resultsNote: "勝、負、和只統計與電腦從頭下完的對局。",

    unsaved: (count) => (count > 0 ? `有 ${count} 局未儲存。` : "無法儲存對局。"),
    troubles: {
      full: "儲存空間已滿，騰出空間後會自動儲存。",
      blocked: "瀏覽器禁止儲存，請匯出以保留對局。",
      later: "儲存空間已由本站的新版本接管，請先匯出，再重新載入頁面。",
    },
    damaged: (count) =>
      `有 ${count} 項資料已損壞。能讀取的都在這裡，其餘原樣保留，匯出時也會帶上。`,
  },
});
