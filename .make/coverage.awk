# Reads gcov's listing, and prints each file's share of lines run, with the lines that were not.
# A header is listed once for each source that includes it, so the counts are merged by line.
BEGIN { FS = ":" }
$3 == "Source" && $2 == 0 {
  file = $4
  if (!(file in last)) { order[++files] = file; last[file] = 0 }
  next
}
$1 ~ /[0-9#=]/ && $2 > 0 {
  line = $2 + 0
  ran[file, line] += $1 ~ /[0-9]/
  if (line > last[file]) last[file] = line
}
END {
  for (i = 1; i <= files; i++) {
    file = order[i]; lines = 0; covered = 0; missed = ""
    for (line = 1; line <= last[file]; line++) {
      if (!((file, line) in ran)) continue
      lines++
      if (ran[file, line]) covered++; else missed = missed " " line
    }
    if (lines) printf "%-44s %5.1f%% %s\n", file, 100 * covered / lines, missed
    all_lines += lines; all_covered += covered
  }
  printf "%d of %d lines run: %.1f%%\n", all_covered, all_lines, 100 * all_covered / all_lines
}
