// title: How did one accident come about?
// title_zh: 某一起事故是如何发生的？
// topic: evidence
// note: Give a report's id. Of several reports with that id, or with none given, it takes the deadliest accident.
// note_zh: 请填入报告编号。编号重复或留空时，取死亡人数最多的事故。
// param report = ""
MATCH (report:Report:CraneKg)-[:DESCRIBES]->(accident:Accident:CraneKg) WHERE $report IN [report.id, '']
WITH report, accident ORDER BY coalesce(accident.deaths, 0) DESC, report.key LIMIT 1
MATCH (accident)-[:HAS_LINK]->(link:Link:CraneKg)
MATCH (cause:Risk:CraneKg)-[:CAUSE_IN]->(link)-[:RESULTS_IN]->(effect:CraneKg)
RETURN report.id AS report, [cause.code, effect.code] AS path, cause.name AS cause, cause.name_zh AS cause_zh,
  effect.name AS effect, effect.name_zh AS effect_zh, link.kind AS kind
ORDER BY path
// picture
MATCH (report:Report:CraneKg)-[:DESCRIBES]->(accident:Accident:CraneKg) WHERE $report IN [report.id, '']
WITH report, accident ORDER BY coalesce(accident.deaths, 0) DESC, report.key LIMIT 1
OPTIONAL MATCH type = (accident)-[:OF_TYPE]->(:AccidentType:CraneKg)
OPTIONAL MATCH (accident)-[:HAS_LINK]->(link:Link:CraneKg)
OPTIONAL MATCH path = (:Risk:CraneKg)-[:CAUSE_IN]->(link)-[:RESULTS_IN]->(:CraneKg)
RETURN accident, type, path
