// title: Through which risks do the strongest routes pass? (betweenness)
// title_zh: 最强的致因路径经过哪些风险？（介数中心性）
// topic: network
// param top = 20
WITH 'crane-kg-' + randomUUID() AS name
MATCH (cause:Risk:CraneKg)-[causes:CAUSES]->(effect:CraneKg)
// A strong link is a short one. Lengths are whole numbers, so that equal routes tie exactly.
WITH gds.graph.project(name, cause, effect,
  {relationshipProperties: {length: toFloat(2329089562800 / causes.weight)}}) AS graph
WITH graph.graphName AS graph, graph.nodeCount AS n WHERE graph IS NOT NULL
CALL gds.betweenness.stream(graph, {relationshipWeightProperty: 'length', concurrency: 1}) YIELD nodeId, score
WITH graph, collect([gds.util.asNode(nodeId), CASE WHEN n > 2 THEN score / (n - 1) / (n - 2) ELSE 0.0 END]) AS scores
CALL gds.graph.drop(graph) YIELD graphName
UNWIND scores AS each
WITH each[0] AS risk, round(each[1], 4) AS betweenness WHERE risk:Risk
RETURN risk.code AS code, risk.name AS name, risk.name_zh AS name_zh, risk.class AS class, betweenness,
  COUNT { (risk)-[:CONTRIBUTED_TO]->(:Accident:CraneKg) } AS accidents
ORDER BY betweenness DESC, code LIMIT $top
