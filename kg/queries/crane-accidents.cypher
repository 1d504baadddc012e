// title: What directly caused the worst tower-crane accidents, and in which part?
// title_zh: 最严重的塔机事故由什么直接引起，发生在哪个部位？
// topic: crane
// param top = 6
MATCH (accident:Accident:CraneKg {tower_crane: true})
WHERE EXISTS { (accident)<-[:CONTRIBUTED_TO {role: 'direct'}]-(:Risk:CraneKg)-[:LOCATED_IN]->(:CranePart:CraneKg) }
WITH accident ORDER BY coalesce(accident.deaths, 0) DESC, accident.key LIMIT $top
MATCH (accident)<-[:CONTRIBUTED_TO {role: 'direct'}]-(risk:Risk:CraneKg)
OPTIONAL MATCH (risk)-[:LOCATED_IN]->(part:CranePart:CraneKg)
RETURN COLLECT { MATCH (accident)<-[:DESCRIBES]-(r:Report:CraneKg) RETURN r.id ORDER BY r.id } AS reports,
  accident.deaths AS deaths, risk.code AS code, risk.name AS name, risk.name_zh AS name_zh,
  part.name AS part, part.name_zh AS part_zh
ORDER BY coalesce(deaths, 0) DESC, accident.key, code
// picture
MATCH (accident:Accident:CraneKg {tower_crane: true})
WHERE EXISTS { (accident)<-[:CONTRIBUTED_TO {role: 'direct'}]-(:Risk:CraneKg)-[:LOCATED_IN]->(:CranePart:CraneKg) }
WITH accident ORDER BY coalesce(accident.deaths, 0) DESC, accident.key LIMIT $top
MATCH cause = (accident)<-[:CONTRIBUTED_TO {role: 'direct'}]-(risk:Risk:CraneKg)
OPTIONAL MATCH place = (risk)-[:LOCATED_IN]->(:CranePart:CraneKg)
RETURN cause, place
