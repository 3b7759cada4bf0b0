#!/usr/bin/env node
import{a as q}from"./chunks/chunk-RZXKPGV7.js";import{a as H}from"./chunks/chunk-Y36YH2GS.js";import{a as F,b as _,c as W,d as N,f as B,g as J}from"./chunks/chunk-A5IWEP2B.js";import{H as S,q as P,z as D}from"./chunks/chunk-NQFANLQG.js";import{b as I,f as L}from"./chunks/chunk-OFRZEOMG.js";import{a as se,c as ie}from"./chunks/chunk-DCANE7XH.js";var X=se(A=>{"use strict";(function(t){t.black="\x1B[30m",
t.red="\x1B[31m",t.green="\x1B[32m",t.yellow="\x1B[33m",t.blue="\x1B[34m",t.magenta="\x1B[35m",t.cyan="\x1B[36m",t.lightgray="\x1B[37m",t.default="\x1B[39m",t.darkgray="\x1B[90m",t.lightred="\x1B[91m",t.lightgreen="\x1B[92m",t.lightyellow="\x1B[93m",t.lightblue="\x1B[94m",t.lightmagenta="\x1B[95m",t.lightcyan="\x1B[96m",t.white="\x1B[97m",t.reset="\x1B[0m";function n(o,e){return e===void 0?o:e+o+t.
reset}t.colored=n,t.plot=function(o,e=void 0){typeof o[0]=="number"&&(o=[o]),e=typeof e<"u"?e:{};let s=typeof e.min<"u"?e.min:o[0][0],l=typeof e.max<"u"?e.max:o[0][0];for(let r=0;r<o.length;r++)for(let w=0;w<o[r].length;w++)s=Math.min(s,o[r][w]),l=Math.max(l,o[r][w]);let u=["\u253C","\u2524","\u2576","\u2574","\u2500","\u2570","\u256D","\u256E","\u256F","\u2502"],a=Math.abs(l-s),p=typeof e.offset<
"u"?e.offset:3,f=typeof e.padding<"u"?e.padding:"           ",m=typeof e.height<"u"?e.height:a,h=typeof e.colors<"u"?e.colors:[],i=a!==0?m/a:1,d=Math.round(s*i),x=Math.round(l*i),y=Math.abs(x-d),c=0;for(let r=0;r<o.length;r++)c=Math.max(c,o[r].length);c=c+p;let g=typeof e.symbols<"u"?e.symbols:u,O=typeof e.format<"u"?e.format:function(r){return(f+r.toFixed(2)).slice(-f.length)},k=new Array(y+1);for(let r=0;r<=
y;r++){k[r]=new Array(c);for(let w=0;w<c;w++)k[r][w]=" "}for(let r=d;r<=x;++r){let w=O(y>0?l-(r-d)*a/y:r,r-d);k[r-d][Math.max(p-w.length,0)]=w,k[r-d][p-1]=r==0?g[0]:g[1]}for(let r=0;r<o.length;r++){let w=h[r%h.length],oe=Math.round(o[r][0]*i)-d;k[y-oe][p-1]=n(g[0],w);for(let T=0;T<o[r].length-1;T++){let v=Math.round(o[r][T+0]*i)-d,j=Math.round(o[r][T+1]*i)-d;if(v==j)k[y-v][T+p]=n(g[4],w);else{k[y-
j][T+p]=n(v>j?g[5]:g[6],w),k[y-v][T+p]=n(v>j?g[7]:g[8],w);let ne=Math.min(v,j),re=Math.max(v,j);for(let R=ne+1;R<re;R++)k[y-R][T+p]=n(g[9],w)}}}return k.map(function(r){return r.join("")}).join(`
`)}})(typeof A>"u"?A.asciichart={}:A)});import{createReadStream as fe}from"node:fs";import{text as he}from"node:stream/consumers";import{parseArgs as ae}from"node:util";var G=`Usage: contextfold <command> [FILE] [options]

Commands:
  replay     Replay a saved conversation turn by turn, and draw its tokens over time
  inspect    Show where a conversation's tokens go, or what a set of tools costs

FILE holds a request body or a message array, as JSON or JSON Lines, or a session log
of Claude Code, Codex, Gemini CLI or pi. Without FILE, or with -, standard input is read.
No model is called, so a replay runs without summaries.
inspect also takes a JSON tool list (MCP's or a provider's) or an OpenAPI document,
and compares sending every tool with progressive disclosure.

Options:
  -w, --window N       The context window, such as 32000, 32k or 1m (default: the model's)
  -m, --model ID       The model, for its window and tokenizer (default: the one in FILE)
      --max-output N   The output limit (default: the one in FILE)
      --tiers LIST     The order of the tiers, such as prune,stubs
      --format NAME    ${Object.keys(S).join(", ")} (default: recognised)
      --json           Print JSON
  -h, --help           Show this help

Exit status: 0 on success, 1 for bad input or a turn that cannot fit, 2 for bad arguments.
`;function Y(t){let{values:n,positionals:o}=ae({args:t,allowPositionals:true,options:{window:{type:"string",short:"w"},model:{type:"string",short:"m"},"max-output":{type:"string"},tiers:{type:"string"},format:{type:"string"},json:{type:"boolean",default:false},help:{type:"boolean",short:"h"}}}),[e,s,l]=n.help?["help"]:o;if(e!=="replay"&&e!=="inspect"&&e!=="help")throw new Error(`${e?`unknown comma\
nd "${e}"`:"no command"}; use replay or inspect`);if(l!==void 0)throw new Error(`expected one file, but also got "${l}"`);let u=n.format?.toLowerCase();if(u!==void 0&&!Object.hasOwn(S,u))throw new Error(`--format must be one of ${Object.keys(S).join(", ")}`);let a=n.tiers?.split(",").map(p=>p.trim().toLowerCase());return{command:e,file:s==="-"?void 0:s,format:u,json:n.json,options:{model:n.model,contextWindow:U(
n.window,"--window"),maxOutputTokens:U(n["max-output"],"--max-output"),compaction:{tiers:a}}}}function U(t,n){if(t===void 0)return;let[,o,e=""]=/^(\d+(?:\.\d+)?)([km])?$/i.exec(t.trim().replace(/[,_](?=\d{3})/g,""))??[],s=+`${o}e${{k:3,m:6}[e.toLowerCase()]??0}`;if(Number.isInteger(s)&&s>0)return s;throw new Error(`${n} must be a number of tokens, such as 32000 or 32k, not "${t}"`)}var b=t=>Math.round(
t).toLocaleString("en-US"),E=t=>t.replace(/[\t\r\n]+/g," ").replace(/\p{Cc}/gu,"\uFFFD"),C=({contextWindow:t,windowSource:n})=>b(t)+(n==="default"?" (assumed; set it with --window or --model)":"");function $(t){let n=s=>typeof s=="number"?b(s):E(s),o=(t[0]??[]).map((s,l)=>({width:t.reduce((u,a)=>Math.max(u,n(a[l]??"").length),0),isNumeric:typeof t.at(-1)?.[l]=="number"})),e=s=>o.map(({width:l,isNumeric:u},a)=>n(
s[a]??"")[u?"padStart":"padEnd"](l)).join("  ");return t.map(s=>e(s).trimEnd()).join(`
`)}var me={system:"System prompt",tools:"Tool definitions",user:"User",assistant:"Assistant",reasoning:"Reasoning",toolCalls:"Tool calls",toolResults:"Tool results",media:"Images and documents",notes:"Notes"},le=30,ce=12;async function K(t,{json:n,options:o}){let e=await J(t,o);if(n)return console.log(JSON.stringify({format:t.format,...e},null,2)),0;let{tokens:s,threshold:l,breakdown:u,byTool:a}=e,
p=i=>`${(100*i/s).toFixed(1).padStart(5)}% ${"\u2588".repeat(Math.round(le*i/s))}`,f=Object.entries(me).map(([i,d])=>({label:d,part:u[i]})),m=a.toSorted((i,d)=>d.tokens-i.tokens).slice(0,ce),h=[`${b(s)} tokens, ${t.format} format
Window ${C(e)}, compacts above ${b(l)}`,$([["Kind","Tokens"," Share"],...f.filter(({part:i})=>i>0).map(({label:i,part:d})=>[i,d,p(d)])]),m.length>0&&$([["Tool","Calls","Tokens"," Share"],...m.map(i=>[i.name,i.calls,i.tokens,p(i.tokens)])])];return console.log(h.filter(Boolean).join(`

`)),0}var de=12;async function z(t,n){let[o,{count:e}]=await Promise.all([H(t),D("o200k_base")]),s=c=>o.view({env:{},...c}),l=await s(_).prepare(),u=s({}),{kind:a="",name:p,members:f=[]}=o.status()[0]??{},m=[];for(let[c,g]of f.entries()){let O=a==="mcp"?{server:p,tool:g}:{connector:p,action:g},{text:k}=await u.callTool({name:a,input:{subcommand:"discover",...O}});m.push({name:g,eager:e(JSON.stringify(
l.tools[c])),discover:e(k)})}let h={kind:a==="mcp"?"tools":"openapi",eager:await N(l),progressive:await N(await u.prepare()),medianDiscover:m.map(c=>c.discover).sort((c,g)=>c-g)[m.length>>1]??0,tools:m};if(n)return console.log(JSON.stringify(h,null,2)),0;let i=a==="mcp"?"Tool":"Action",d=Math.floor(1e3*(1-h.progressive/h.eager))/10,x=m.toSorted((c,g)=>g.eager-c.eager).slice(0,de),y=[`${b(m.length)}\
 ${i.toLowerCase()}${m.length===1?"":"s"}, in o200k_base tokens`,$([["Mode","In every request","To discover one (median)"],["Eager",h.eager,0],["Progressive",h.progressive,h.medianDiscover]]),d>0?`Progressive disclosure saves ${d}% of each request's tool tokens.`:"So few tools are cheaper sent eagerly.",$([[`${i}, largest first`,"Eager","To discover"],...x.map(c=>[c.name,c.eager,c.discover])])];return console.
log(y.join(`

`)),0}var Q=ie(X(),1);var pe=14,M=10;function V(t,n){let o=Math.max(20,(process.stdout.columns||100)-M-4),e=Array.from({length:o},(f,m)=>{let h=Math.floor(m*t.length/o);return t.slice(h,Math.max(h+1,Math.floor((m+1)*t.length/o)))}),s=e.map(f=>f.find(m=>m.compaction)?.tokens??Math.max(...f.map(m=>m.tokens))),l=(0,Q.plot)([e.map(()=>n),s],{height:pe,min:0,offset:2,format:f=>b(f).padStart(M-1).padEnd(
M)}),u=f=>e[f]?.[0]!==e[f-1]?.[0],a=e.map((f,m)=>u(m)&&f.some(h=>h.compaction)?"\u25B2":" "),p=" ".repeat(M);return`${l}
${`${p}${a.join("")}`.trimEnd()}
${p}Tokens per turn. The level line is the threshold (${b(n)}); \u25B2 is a compaction.`}async function Z(t,{json:n,options:o}){let{rows:e,last:s}=await ue(t,o),l=s.context.explain(),{contextWindow:u,threshold:a,archived:p}=l,f=e.reduce((x,{tokens:y,error:c})=>c?x:Math.max(x,y),0),m=e.flatMap(({turn:x,compaction:y})=>y?[{turn:x,...y}]:[]),{format:h}=t;if(n)console.log(JSON.stringify({format:h,contextWindow:u,
threshold:a,peak:f,archived:p,compactions:m,turns:e},null,2));else{let x=[`${b(e.length)} ${e.length===1?"turn":"turns"}, ${h} format, window ${C(l)}`,V(e,a),m.length===0?"Nothing was compacted.":$([["Turn","Before","After","Tiers"],...m.map(({turn:y,before:c,after:g,tiers:O})=>[y,c,g,O.join(", ")])]),`Largest request: ${b(f)} tokens. Without compaction: ${b(s.uncompacted)}. Archived: ${b(p)} entr\
ies.`];console.log(x.join(`

`))}let i=e.filter(x=>x.error),[d]=i;return d?(console.error(E(`contextfold: ${i.length} of the turns cannot fit. At turn ${d.turn}, ${d.error}`)),1):0}async function ue(t,n){let o=[],e;for await(e of B(t,n)){let{request:s,context:l,turns:u,...a}=e;o.push(a),process.stderr.isTTY&&process.stderr.write(`\rReplaying turn ${a.turn} of ${u}`)}if(process.stderr.isTTY&&process.stderr.write("\r\x1B[K"),!e)
throw new Error("the conversation has no turn for a model to answer");return{rows:o,last:e}}async function te(t){let n;try{if(n=Y(t),n.command!=="help"&&!n.file&&process.stdin.isTTY)throw new Error("give a file, or pipe one in")}catch(o){return ee(o)}if(n.command==="help")return process.stdout.write(G),0;try{return await ge(await he(n.file?fe(n.file):process.stdin),n)}catch(o){return o instanceof I&&
o.field?.startsWith("options.compaction")?ee(o):(console.error(E(`contextfold: ${n.file??"standard input"}: ${L(o)}`)),1)}}function ee(t){return console.error(E(`contextfold: ${L(t)}`)),console.error("Run contextfold --help for the options."),2}function ge(t,n){let o=W(t);if(o&&n.command==="replay")throw new Error("it holds tool definitions; use inspect for those");if(o)return z(o,n.json);let e=F(
t,n.format);return e.note&&console.error(`contextfold: ${e.note}`),(n.command==="replay"?Z:K)(e,n)}P(q);process.stdout.on("error",()=>process.exit());process.exitCode=await te(process.argv.slice(2));
