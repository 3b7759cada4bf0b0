SELECT 'function' AS kind, CAST(routine_name AS CHAR) AS name, '' AS uses
FROM information_schema.routines WHERE routine_type = 'FUNCTION' AND routine_schema <> 'sys'
UNION ALL
SELECT 'object', CAST(table_name AS CHAR), REPLACE(CAST(view_definition AS CHAR), 'nextval(', '`nextval`(')
FROM information_schema.views WHERE table_schema NOT IN ('sys', 'mysql')
