// title: Which parts of a tower crane fail most often?
// title_zh: 塔机的哪些部位最常失效？
// topic: crane
// note: One accident can count under several parts, so do not add the rows up.
// note_zh: 一起事故可涉及多个部位，各行不可相加。
WITH COUNT { (:Accident:CraneKg {tower_crane: true}) } AS base
MATCH (accident:Accident:CraneKg)-[:FAILED_AT]->(part:CranePart:CraneKg)
RETURN part.code AS code, part.name AS name, part.name_zh AS name_zh, count(*) AS accidents, base AS out_of,
  sum(accident.deaths) AS deaths
ORDER BY accidents DESC, code
// picture
MATCH (part:CranePart:CraneKg)
CALL (part) {
  MATCH path = (accident:Accident:CraneKg)-[:FAILED_AT]->(part)
  RETURN path ORDER BY coalesce(accident.deaths, 0) DESC, accident.key LIMIT 5
}
RETURN path
