SELECT c.table_name AS table_name, t.table_type = 'VIEW' AS is_view,
  IF(t.table_type = 'VIEW', '', t.table_comment) AS table_comment, c.column_name AS column_name,
  CAST(c.column_type AS CHAR) AS data_type, c.is_nullable = 'NO' AS not_null, c.column_key = 'PRI' AS is_key,
  k.refers_to AS refers_to, CAST(c.column_comment AS CHAR) AS column_comment
FROM information_schema.columns c
JOIN information_schema.tables t ON t.table_schema = DATABASE() AND t.table_name = c.table_name
LEFT JOIN (SELECT table_name AS table_name, column_name AS column_name,
    MIN(CONCAT(referenced_table_name, '.', referenced_column_name)) AS refers_to
  FROM information_schema.key_column_usage WHERE table_schema = DATABASE()
  GROUP BY table_name, column_name) k ON k.table_name = c.table_name AND k.column_name = c.column_name
WHERE c.table_schema = DATABASE()
ORDER BY c.table_name, c.ordinal_position
