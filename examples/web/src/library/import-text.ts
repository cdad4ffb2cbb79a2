import { translated } from "../shell/language";
import { counted } from "./text";

export const importText = translated({
  en: {
    nothingFrom: (file: string, why: string) => `Nothing was imported from ${file}. ${why}`,
    tooBig: (megabytes: number) => `It is over ${megabytes} MB.`,
    refusals: {
      unreadable: "The browser could not read it.",
      notExport: "It is not a file that Export made. To open a record, press Analyse.",
      broken: "It is cut off or damaged. Export it again.",
      laterFile: "It is from a later version of this site.",
      full: "Storage is full. Make room, and import it again.",
    },
    imported: (file: string, parts: string[]) => `Imported from ${file}: ${parts.join(", ")}.`,
    nothingNew: (file: string) => `Nothing new was found in ${file}.`,
    added: (count: number) => counted(count, "new game"),
    updated: (count: number) => `later moves of ${counted(count, "game")}`,
    forked: (count: number) =>
      `${counted(count, "game")} that went another way here (both ways are kept)`,
    analyses: (count: number) => counted(count, "analysis", "analyses"),
    totals: "earlier results",
    known: (count: number) => `${counted(count, "game was", "games were")} here already.`,
    redated: (count: number) =>
      `${counted(count, "date was", "dates were")} in the future, and became today.`,
    leftOut: (count: number, named: string[]) =>
      `${counted(count, "damaged entry was", "damaged entries were")} not imported: ${named.join("; ")}${count > named.length ? "; …" : "."}`,
    fault: (list: string, number: number, field: string | null) =>
      `number ${number} of “${list}”${field === "line" ? " has an illegal move or rule" : field ? ` has a wrong “${field}”` : ""}`,
    unsaved: "None of this is saved, so keep the file.",
    space: " ",
  },
  "zh-Hans": {
    nothingFrom: (file, why) => `未从 ${file} 导入任何内容。${why}`,
    tooBig: (megabytes) => `文件超过 ${megabytes} MB。`,
    refusals: {
      unreadable: "浏览器无法读取该文件。",
      notExport: "这不是“导出”生成的文件。要打开棋谱，请点“分析”。",
      broken: "文件不完整或已损坏，请重新导出。",
      laterFile: "该文件来自本站的新版本。",
      full: "存储空间已满，请腾出空间后再导入。",
    },
    imported: (file, parts) => `已从 ${file} 导入：${parts.join("、")}。`,
    nothingNew: (file) => `${file} 里没有新内容。`,
    added: (count) => `${count} 局新对局`,
    updated: (count) => `${count} 局的后续着法`,
    forked: (count) => `${count} 局与这里走法不同的对局（两种都保留）`,
    analyses: (count) => `${count} 份分析`,
    totals: "以往的战绩",
    known: (count) => `有 ${count} 局这里已经有了。`,
    redated: (count) => `有 ${count} 个日期在未来，已改为今天。`,
    leftOut: (count, named) =>
      `有 ${count} 项已损坏，未导入：${named.join("；")}${count > named.length ? "……" : "。"}`,
    fault: (list, number, field) =>
      `“${list}”的第 ${number} 项${field === "line" ? "的着法或规则有误" : field ? `的“${field}”有误` : ""}`,
    unsaved: "这些内容都未保存，请保留该文件。",
    space: "",
  },
  "zh-Hant": {
    nothingFrom: (file, why) => `未從 ${file} 匯入任何內容。${why}`,
    tooBig: (megabytes) => `檔案超過 ${megabytes} MB。`,
    refusals: {
      unreadable: "瀏覽器無法讀取該檔案。",
      notExport: "這不是「匯出」產生的檔案。要開啟棋譜，請點「分析」。",
      broken: "檔案不完整或已損壞，請重新匯出。",
      laterFile: "該檔案來自本站的新版本。",
      full: "儲存空間已滿，請騰出空間後再匯入。",
    },
    imported: (file, parts) => `已從 ${file} 匯入：${parts.join("、")}。`,
    nothingNew: (file) => `${file} 裡沒有新內容。`,
    added: (count) => `${count} 局新對局`,
    updated: (count) => `${count} 局的後續著法`,
    forked: (count) => `${count} 局與這裡走法不同的對局（兩種都保留）`,
    analyses: (count) => `${count} 份分析`,
    totals: "以往的戰績",
    known: (count) => `有 ${count} 局這裡已經有了。`,
    redated: (count) => `有 ${count} 個日期在未來，已改為今天。`,
    leftOut: (count, named) =>
      `有 ${count} 項已損壞，未匯入：${named.join("；")}${count > named.length ? "……" : "。"}`,
    fault: (list, number, field) =>
      `「${list}」的第 ${number} 項${field === "line" ? "的著法或規則有誤" : field ? `的「${field}」有誤` : ""}`,
    unsaved: "這些內容都未儲存，請保留該檔案。",
    space: "",
  },
});
