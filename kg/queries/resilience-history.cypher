// title: How has the resilience of the units in my tables changed?
// title_zh: 表格中各对象的韧性有何变化？
// topic: scores
// note: Two dates can be compared only if both were scored by the same frozen --thresholds. An empty unit means all.
// note_zh: 只有按同一份冻结阈值（--thresholds）评分，不同日期才可比较。unit 留空表示全部。
// param unit = ""
MATCH (rating:Resilience:CraneKg) WHERE rating.date IS NOT NULL AND $unit IN ['', rating.unit]
RETURN rating.unit AS unit, toString(rating.date) AS date, rating.source AS source, rating.accidents AS accidents,
  rating.score AS score, rating.low AS low, rating.high AS high, rating.tier AS tier
ORDER BY unit, date, rating.uid
