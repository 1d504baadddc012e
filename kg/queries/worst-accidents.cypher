// title: Which accidents killed the most people, and what caused them directly?
// title_zh: 哪些事故死亡人数最多，直接原因是什么？
// topic: overview
// param top = 8
MATCH (accident:Accident:CraneKg) WHERE accident.deaths > 0
WITH accident ORDER BY accident.deaths DESC, accident.key LIMIT $top
RETURN COLLECT { MATCH (accident)<-[:DESCRIBES]-(r:Report:CraneKg) RETURN r.id ORDER BY r.id } AS reports,
  toString(accident.date) AS date, accident.name AS name, accident.deaths AS deaths,
  COLLECT { MATCH (accident)<-[:CONTRIBUTED_TO {role: 'direct'}]-(r:Risk:CraneKg) RETURN r.code ORDER BY r.code }
    AS direct_causes
ORDER BY deaths DESC, accident.key
// picture
MATCH (accident:Accident:CraneKg) WHERE accident.deaths > 0
WITH accident ORDER BY accident.deaths DESC, accident.key LIMIT $top
OPTIONAL MATCH path = (accident)<-[:CONTRIBUTED_TO {role: 'direct'}]-(:Risk:CraneKg)
RETURN accident, path
