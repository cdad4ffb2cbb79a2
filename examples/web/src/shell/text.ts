import { translated } from "./language";

export const text = translated({
  en: {
    rules: "Rules",
    analyse: "Analyse",
    language: "Language",
    close: "Close",
    dismiss: "Dismiss",
    loading: "Loading…",
    loadFailed: "The page could not be loaded. Check your connection.",
    tryAgain: "Try again",
  },
  "zh-Hans": {
    rules: "规则",
    analyse: "分析",
    language: "语言",
    close: "关闭",
    dismiss: "关闭",
    loading: "加载中…",
    loadFailed: "页面未能加载，请检查网络。",
    tryAgain: "重试",
  },
  "zh-Hant": {
    rules: "規則",
    analyse: "分析",
    language: "語言",
    close: "關閉",
    dismiss: "關閉",
    loading: "載入中…",
    loadFailed: "頁面未能載入，請檢查網路。",
    tryAgain: "重試",
  },
});
