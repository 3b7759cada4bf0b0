#!/usr/bin/env node
import{a as W}from"./chunks/chunk-ZBZ7M3EI.js";import{a as I,b as P,c as D,d as L,f as F,g as _}from"./chunks/chunk-T3VEJ5X2.js";import{a as B}from"./chunks/chunk-MOCSKXLG.js";import{l as N,r as R,x as S}from"./chunks/chunk-Z2FBS7SZ.js";import{e as C}from"./chunks/chunk-VHPQACSW.js";import{a as ee,c as te}from"./chunks/chunk-DCANE7XH.js";var G=ee(A=>{"use strict";(function(t){t.black="\x1B[30m",t.
red="\x1B[31m",t.green="\x1B[32m",t.yellow="\x1B[33m",t.blue="\x1B[34m",t.magenta="\x1B[35m",t.cyan="\x1B[36m",t.lightgray="\x1B[37m",t.default="\x1B[39m",t.darkgray="\x1B[90m",t.lightred="\x1B[91m",t.lightgreen="\x1B[92m",t.lightyellow="\x1B[93m",t.lightblue="\x1B[94m",t.lightmagenta="\x1B[95m",t.lightcyan="\x1B[96m",t.white="\x1B[97m",t.reset="\x1B[0m";function n(o,e){return e===void 0?o:e+o+t.reset}
t.colored=n,t.plot=function(o,e=void 0){typeof o[0]=="number"&&(o=[o]),e=typeof e<"u"?e:{};let r=typeof e.min<"u"?e.min:o[0][0],d=typeof e.max<"u"?e.max:o[0][0];for(let s=0;s<o.length;s++)for(let y=0;y<o[s].length;y++)r=Math.min(r,o[s][y]),d=Math.max(d,o[s][y]);let g=["\u253C","\u2524","\u2576","\u2574","\u2500","\u2570","\u256D","\u256E","\u256F","\u2502"],c=Math.abs(d-r),p=typeof e.offset<"u"?e.
offset:3,f=typeof e.padding<"u"?e.padding:"           ",m=typeof e.height<"u"?e.height:c,h=typeof e.colors<"u"?e.colors:[],u=c!==0?m/c:1,l=Math.round(r*u),k=Math.round(d*u),a=Math.abs(k-l),i=0;for(let s=0;s<o.length;s++)i=Math.max(i,o[s].length);i=i+p;let w=typeof e.symbols<"u"?e.symbols:g,M=typeof e.format<"u"?e.format:function(s){return(f+s.toFixed(2)).slice(-f.length)},x=new Array(a+1);for(let s=0;s<=
a;s++){x[s]=new Array(i);for(let y=0;y<i;y++)x[s][y]=" "}for(let s=l;s<=k;++s){let y=M(a>0?d-(s-l)*c/a:s,s-l);x[s-l][Math.max(p-y.length,0)]=y,x[s-l][p-1]=s==0?w[0]:w[1]}for(let s=0;s<o.length;s++){let y=h[s%h.length],Q=Math.round(o[s][0]*u)-l;x[a-Q][p-1]=n(w[0],y);for(let T=0;T<o[s].length-1;T++){let v=Math.round(o[s][T+0]*u)-l,j=Math.round(o[s][T+1]*u)-l;if(v==j)x[a-v][T+p]=n(w[4],y);else{x[a-j][T+
p]=n(v>j?w[5]:w[6],y),x[a-v][T+p]=n(v>j?w[7]:w[8],y);let V=Math.min(v,j),Z=Math.max(v,j);for(let O=V+1;O<Z;O++)x[a-O][T+p]=n(w[9],y)}}}return x.map(function(s){return s.join("")}).join(`
`)}})(typeof A>"u"?A.asciichart={}:A)});import{createReadStream as le}from"node:fs";import{text as de}from"node:stream/consumers";import{parseArgs as oe}from"node:util";var J=`Usage: contextfold <command> [FILE] [options]

Commands:
  replay     Replay a saved conversation turn by turn, and draw its tokens over time
  inspect    Show where a conversation's tokens go, or what a set of tools costs

FILE holds a request body, a message array or JSON Lines. Without FILE, or with -,
standard input is read. No model is called, so a replay runs without summaries.
inspect also takes a JSON tool list (MCP, OpenAI or Anthropic) or an OpenAPI document,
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
`;function q(t){let{values:n,positionals:o}=oe({args:t,allowPositionals:true,options:{window:{type:"string",short:"w"},model:{type:"string",short:"m"},"max-output":{type:"string"},tiers:{type:"string"},format:{type:"string"},json:{type:"boolean",default:false},help:{type:"boolean",short:"h"}}}),[e,r,d]=n.help?["help"]:o;if(e!=="replay"&&e!=="inspect"&&e!=="help")throw new Error(`${e?`unknown comma\
nd "${e}"`:"no command"}; use replay or inspect`);if(d!==void 0)throw new Error(`expected one file, but also got "${d}"`);let g=n.format?.toLowerCase();if(g!==void 0&&!Object.hasOwn(S,g))throw new Error(`--format must be one of ${Object.keys(S).join(", ")}`);let c=n.tiers?.split(",").map(p=>p.trim().toLowerCase());return{command:e,file:r==="-"?void 0:r,format:g,json:n.json,options:{model:n.model,contextWindow:H(
n.window,"--window"),maxOutputTokens:H(n["max-output"],"--max-output"),compaction:{tiers:c}}}}function H(t,n){if(t===void 0)return;let[,o,e=""]=/^(\d+(?:\.\d+)?)([km])?$/i.exec(t.trim().replace(/[,_](?=\d{3})/g,""))??[],r=+`${o}e${{k:3,m:6}[e.toLowerCase()]??0}`;if(Number.isInteger(r)&&r>0)return r;throw new Error(`${n} must be a number of tokens, such as 32000 or 32k, not "${t}"`)}var b=t=>Math.round(
t).toLocaleString("en-US");function $(t){let n=r=>typeof r=="number"?b(r):r.replace(/\p{Cc}/gu,"\uFFFD"),o=(t[0]??[]).map((r,d)=>({width:t.reduce((g,c)=>Math.max(g,n(c[d]??"").length),0),isNumeric:typeof t.at(-1)?.[d]=="number"})),e=r=>o.map(({width:d,isNumeric:g},c)=>n(r[c]??"")[g?"padStart":"padEnd"](d)).join("  ");return t.map(r=>e(r).trimEnd()).join(`
`)}var ne={system:"System prompt",tools:"Tool definitions",user:"User",assistant:"Assistant",reasoning:"Reasoning",toolCalls:"Tool calls",toolResults:"Tool results",media:"Images and documents",notes:"Notes"},re=30,se=12;async function U(t,{json:n,options:o}){let e=await _(t,o);if(n)return console.log(JSON.stringify({format:t.format,...e},null,2)),0;let{tokens:r,threshold:d,contextWindow:g,windowSource:c,
breakdown:p,byTool:f}=e,m=a=>`${(100*a/r).toFixed(1).padStart(5)}% ${"\u2588".repeat(Math.round(re*a/r))}`,h=Object.entries(ne).map(([a,i])=>({label:i,part:p[a]})),u=f.toSorted((a,i)=>i.tokens-a.tokens).slice(0,se),l=c==="default"?" (assumed; set it with --window or --model)":"",k=[`${b(r)} tokens, ${t.format} format
Window ${b(g)}${l}, compacts above ${b(d)}`,$([["Kind","Tokens"," Share"],...h.filter(({part:a})=>a>0).map(({label:a,part:i})=>[a,i,m(i)])]),u.length>0&&$([["Tool","Calls","Tokens"," Share"],...u.map(a=>[a.name,a.calls,a.tokens,m(a.tokens)])])];return console.log(k.filter(Boolean).join(`

`)),0}var ae=12;async function Y(t,n){let[o,{count:e}]=await Promise.all([B(t),R("o200k_base")]),r=i=>o.view({env:{},...i}),d=await r(P).prepare(),g=r({}),{kind:c="",name:p,members:f=[]}=o.status()[0]??{},m=[];for(let[i,w]of f.entries()){let M=c==="mcp"?{server:p,tool:w}:{connector:p,action:w},{text:x}=await g.callTool({name:c,input:{subcommand:"discover",...M}});m.push({name:w,eager:e(JSON.stringify(
d.tools[i])),discover:e(x)})}let h={kind:c==="mcp"?"tools":"openapi",eager:await L(d),progressive:await L(await g.prepare()),medianDiscover:m.map(i=>i.discover).sort((i,w)=>i-w)[m.length>>1]??0,tools:m};if(n)return console.log(JSON.stringify(h,null,2)),0;let u=c==="mcp"?"Tool":"Action",l=Math.floor(1e3*(1-h.progressive/h.eager))/10,k=m.toSorted((i,w)=>w.eager-i.eager).slice(0,ae),a=[`${b(m.length)}\
 ${u.toLowerCase()}${m.length===1?"":"s"}, in o200k_base tokens`,$([["Mode","In every request","To discover one (median)"],["Eager",h.eager,0],["Progressive",h.progressive,h.medianDiscover]]),l>0?`Progressive disclosure saves ${l}% of each request's tool tokens.`:"So few tools are cheaper sent eagerly.",$([[`${u}, largest first`,"Eager","To discover"],...k.map(i=>[i.name,i.eager,i.discover])])];return console.
log(a.join(`

`)),0}var K=te(G(),1);var ie=14,E=10;async function z(t,{json:n,options:o}){let e=[],r;for await(r of F(t,o)){let{request:u,context:l,turns:k,...a}=r;e.push(a),process.stderr.isTTY&&process.stderr.write(`\rReplaying turn ${a.turn} of ${k}`)}if(process.stderr.isTTY&&process.stderr.write("\r\x1B[K"),!r)throw new Error("the conversation has no turn for a model to answer");let{contextWindow:d,threshold:g,
archived:c,windowSource:p}=r.context.explain(),f=e.reduce((u,l)=>Math.max(u,l.tokens),0),m=e.flatMap(({turn:u,compaction:l})=>l?[{turn:u,...l}]:[]),h=e.filter(u=>u.error);if(n)console.log(JSON.stringify({format:t.format,contextWindow:d,threshold:g,peak:f,archived:c,compactions:m,turns:e},null,2));else{let u=p==="default"?" (assumed; set it with --window or --model)":"",l=[`${b(e.length)} turns, ${t.
format} format, window ${b(d)}${u}`,me(e,g),m.length===0?"No compaction was needed.":$([["Turn","Before","After","Tiers"],...m.map(({turn:k,before:a,after:i,tiers:w})=>[k,a,i,w.join(", ")])]),`Largest request: ${b(f)} tokens. Without compaction: ${b(r.uncompacted)}. Archived: ${b(c)} entries.`];console.log(l.join(`

`))}for(let{turn:u,error:l}of h.slice(0,1))console.error(`contextfold: ${h.length} of the turns cannot fit. At turn ${u}, ${l}`);return h.length>0?1:0}function me(t,n){let o=Math.max(20,(process.stdout.columns||100)-E-4),e=Array.from({length:o},(f,m)=>{let h=Math.floor(m*t.length/o);return t.slice(h,Math.max(h+1,Math.floor((m+1)*t.length/o)))}),r=e.map(f=>f.find(m=>m.compaction)?.tokens??Math.max(
...f.map(m=>m.tokens))),d=(0,K.plot)([e.map(()=>n),r],{height:ie,min:0,offset:2,format:f=>b(f).padStart(E-1).padEnd(E)}),g=f=>e[f]?.[0]!==e[f-1]?.[0],c=e.map((f,m)=>g(m)&&f.some(h=>h.compaction)?"\u25B2":" "),p=" ".repeat(E);return`${d}
${`${p}${c.join("")}`.trimEnd()}
${p}Tokens per turn. The level line is the threshold (${b(n)}); \u25B2 is a compaction.`}async function X(t){let n;try{if(n=q(t),n.command!=="help"&&!n.file&&process.stdin.isTTY)throw new Error("give a file, or pipe one in")}catch(o){return console.error(`contextfold: ${C(o)}
Run contextfold --help for the options.`),2}if(n.command==="help")return process.stdout.write(J),0;try{let o=await de(n.file?le(n.file):process.stdin),e=n.command==="inspect"&&D(o);return e?await Y(e,n.json):await(n.command==="replay"?z:U)(I(o,n.format),n)}catch(o){return console.error(`contextfold: ${n.file??"standard input"}: ${C(o)}`),1}}N(W);process.stdout.on("error",()=>process.exit());process.
exitCode=await X(process.argv.slice(2));
