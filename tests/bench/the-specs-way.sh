#!/usr/bin/env bash
# The baseline: one curl and four jq for the reference in $1, as the protocol describes its route.
set -e
request=$(jq -n --arg text "$1" '{
  model: "gpt-5.5", instructions: "Search before you answer.", tools: [{type: "web_search"}],
  input: "Is this reference real?\n<reference>\n\($text)\n</reference>"}')
reply=$(curl -sS --fail --noproxy 127.0.0.1 "$STANDIN_URL/responses" \
  -H "Authorization: Bearer $OPENAI_API_KEY" \
  -H 'Content-Type: application/json' -d "$request")
parts='.output[] | select(.type == "message") | .content[] | select(.type == "output_text")'
jq -e 'any(.output[]; .type == "web_search_call" and .status == "completed")' <<<"$reply" >/dev/null
text=$(jq -r "[$parts | .text] | join(\"\n\")" <<<"$reply")
sources=$(jq -r "[$parts | .annotations[] | .url] | unique | join(\", \")" <<<"$reply")
printf '%s\nSOURCES: %s\n' "$text" "$sources"
