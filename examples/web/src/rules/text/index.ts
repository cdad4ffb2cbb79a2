import { translated } from "../../shell/language";
import { en } from "./en";
import { zhHans } from "./zh-hans";
import { zhHant } from "./zh-hant";

export const text = translated({ en, "zh-Hans": zhHans, "zh-Hant": zhHant });
