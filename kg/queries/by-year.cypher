// title: How many accidents and deaths were reported each year?
// title_zh: 每年报告了多少起事故、多少人死亡？
// topic: overview
// note: These are the reports that were ingested, not an accident rate. An empty year is "not stated".
// note_zh: 这只是已导入的报告，不是事故率。年份为空表示未载明。
MATCH (accident:Accident:CraneKg)
RETURN accident.date.year AS year, count(*) AS accidents,
  count(CASE WHEN accident.tower_crane THEN 1 END) AS tower_crane_accidents, sum(accident.deaths) AS deaths
ORDER BY year
