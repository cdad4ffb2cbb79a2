import { expect, test } from "./site";

test("the browser's languages choose between the two kinds of Chinese", async ({ site, page }) => {
  await page.addInitScript(() => {
    const languages = new URLSearchParams(location.search).getAll("language");
    Object.defineProperty(navigator, "languages", { value: languages });
  });
  const choices: [languages: string[], tag: string, rat: string, open: string][] = [
    [["zh-TW", "en"], "zh-Hant", "紅方鼠", "開啟"],
    [["fr", "zh-HK"], "zh-Hant", "紅方鼠", "開啟"],
    [["zh-Hans-HK"], "zh-Hans", "红方鼠", "打开"],
    [["ja", "en-US", "zh-TW"], "en", "red rat", "Open"],
  ];
  for (const [languages, tag, rat, open] of choices) {
    const query = languages.map((it) => `language=${it}`).join("&");
    await page.goto(`/?${query}#analysis?game=jungle&engine=off`);
    await expect(page.locator("html")).toHaveAttribute("lang", tag);
    await expect(site.square("g3")).toHaveAccessibleName(new RegExp(rat));
    await expect(site.id("open")).toHaveText(open);
  }
});
