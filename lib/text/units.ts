/** A unit's spellings, parted by slashes. The first is its name. */
const spellings = `
  %/％/percent/per_cent ‰ pp/个百分点/百分点/percentage_point
  year/年/周年/个年度/yr age/周岁/岁/years_old/year-old month/个月 week/周/个星期/星期 day/天/日/d workday/个工作日/工作日/working_day
  hour/小时/个小时/h/hr minute/分钟/min second/秒/秒钟/sec ms/毫秒 century/世纪
  yuan/元/¥/￥/RMB/CNY dollar/美元/$/USD euro/欧元/€/EUR pound/英镑/£/GBP/磅/lb 港元 日元
  km/千米/公里/kilometre/kilometer m/米/metre/meter cm/厘米/centimetre/centimeter mm/毫米/millimetre/millimeter
  μm/微米/µm nm/纳米 mile/英里/mi foot/英尺/feet/ft inch/英寸/inches m²/平方米/m2/square_metre/square_meter
  km²/平方公里/平方千米/km2/square_kilometre/square_kilometer m³/立方米/m3/cubic_metre/cubic_meter
  hectare/公顷/ha acre/英亩 亩 ton/吨/tonne kg/千克/公斤/kilogram g/克/gram mg/毫克/milligram μg/微克/µg/ug/mcg/microgram ng 斤
  L/升/litre/liter ml/毫升/mL/millilitre/milliliter mol mmol/毫摩尔 μmol IU mmHg Pa kPa MPa Gy kcal/千卡
  °C/℃/摄氏度 °F/℉ degree/度/° W/瓦/watt kW/千瓦 MW/兆瓦 kWh/千瓦时 V/伏/volt kV/千伏 Hz kHz MHz GHz dB KB MB GB TB
  bit/比特/位 byte/字节 倍`;

/** Chinese measure words. They make a numeral a count, and one often stands in for another. */
const counters =
  "个 人次 人 名 次 件 项 家 户 份 种 类 例 台 辆 套 张 条 款 章 届 级 期 股 座 所 场 批 层 片 只 枚 部 栋";

/** From a spelling to its unit's name, which is empty for a measure word. */
export const unitNames = new Map<string, string>([
  ...spellings
    .trim()
    .split(/\s+/)
    .flatMap((group) => group.split("/").map((form, _, [name = ""]) => [form.replace("_", " "), name] as const)),
  ...counters.split(" ").map((counter) => [counter, ""] as const),
]);
