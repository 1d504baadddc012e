// title: Which chains of cause, direct cause and accident are seen whole most often?
// title_zh: 哪些“原因—直接原因—事故”链最常完整出现？
// topic: chains
// param top = 15
WITH COUNT { (:Accident:CraneKg) } AS base
MATCH (first:Link:CraneKg)-[:RESULTS_IN]->(:Risk:CraneKg)
MATCH (first)<-[:HAS_LINK]-(accident:Accident:CraneKg)-[:HAS_LINK]->(last:Link:CraneKg)
WHERE last.cause = first.effect AND last.effect = accident.type
WITH base, [first.cause, last.cause, last.effect] AS path, count(*) AS accidents
ORDER BY accidents DESC, path LIMIT $top
MATCH (cause:CraneKg {uid: 'Risk:' + path[0]}), (direct:CraneKg {uid: 'Risk:' + path[1]}),
  (type:CraneKg {uid: 'AccidentType:' + path[2]})
RETURN path, [cause.name, direct.name, type.name] AS names, [cause.name_zh, direct.name_zh, type.name_zh] AS names_zh,
  accidents, base AS out_of
ORDER BY accidents DESC, path
