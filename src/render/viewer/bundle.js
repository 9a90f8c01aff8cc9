/* Built from web/ by `npm run bundle`. Do not edit. */
"use strict";(()=>{function d(t,e={},...n){let r=Object.assign(document.createElement(t),e);return W(r,...n),r}function W(t,...e){t.replaceChildren(...e.filter(n=>!!n))}function g(t,e,n){
return d("button",{type:"button",title:e,onclick:n},t)}function $(t){return t.split(/(\([^()]{1,24}\)|->|\b\w{1,12} = -?\d{1,12})/).map((n,r)=>r%2?d("span",{className:"\
unbroken"},n):n)}function R(t){return t.split(/\^(\d+|ω)/).map((e,n)=>n%2?d("sup",{},e):e)}var ne=[0,1,2],w=t=>ne.map(e=>BigInt(t[e]??0)),z=(t,e)=>`(${t.slice(0,e).join(", ")})`,S=t=>t<0n?-t:t,D=(t,e)=>t<e?t:e,re=(t,e)=>t<e?e:t,A=(t,e)=>t/e-(t%e<0n?1n:
0n),y=({low:t,high:e},n)=>n.every((r,i)=>t[i]<=r&&r<=e[i]),_=(t,e)=>y(t,e.low)&&y(t,e.high),b=({low:t,high:e})=>[0,1].map(n=>Number(e[n]-t[n])+1);function L(t){
let e=n=>ne.map(r=>t.map(i=>i[r]).reduce(n));return{low:e(D),high:e(re)}}function M({low:t,high:e},n){return{low:[t[0]-n,t[1]-n,t[2]],high:[e[0]+n,e[1]+n,e[2]]}}var bt=t=>t.map(e=>-e),Pe=(t,e)=>[t[0]+e,...t.slice(1)],H=(t,e)=>Pe(t,-e),j=(t,e)=>Pe(bt(t),e),U=(t,e)=>[H(t,e),j(t,e)];function ie(t,e){let n=t[0];for(let r=0;r<
e.length;r++)n+=t[r+1]*e[r];return n}var Le=(t,e)=>e===0n?S(t):Le(e,t%e),vt=400;function yt(t,e){let n=[],r=t;for(let i=e;i>=1;i--){let s=r.filter(h=>h[i]>0n),a=r.
filter(h=>h[i]<0n),o=s.flatMap(h=>a.map(c=>h.map((p,m)=>p*-c[i]+c[m]*h[i]))),l=new Map;for(let h of[...r.filter(c=>c[i]===0n),...o.slice(0,vt)]){let c=h.slice(1).
reduce(Le,0n)||1n,p=h.map(f=>A(f,c)),m=p.slice(1).join(),u=l.get(m);(!u||p[0]<u[0])&&l.set(m,p)}r=[...l.values()],n.unshift({lower:s,upper:a})}return r.every(i=>i[0]>=
0n)?n:void 0}function Me(t,e,{fuel:n,endless:r},i){let s=yt(t,e);if(!s)return!0;let a=[],o=c=>A(ie(c,a),S(c[a.length+1])),l=c=>c.length?c.map(o).reduce(D):void 0,
h=()=>{if(a.length===e)return i(a)===!0;let[c,p]=[l(s[a.length].lower),l(s[a.length].upper)],m=c===void 0?p??0n:-c,u=c===void 0&&p!==void 0?-1n:1n,f=c===void 0||
p===void 0?r:p-m+1n;for(let v=0n;v<f&&n-- >0;v++){if(a.push(m+u*v),h())return!0;a.pop()}return!1};return h(),n>=0}var wt={red:"#c0281ccc",blue:"#0b63a8e0",green:"#0a8a44e0"};function Te(t,e){return t.arrows.flatMap(({from:n,to:r})=>{let i=new Map,s=(o,l)=>i.set(l.join(),{from:n.
at(l),to:r.at(l),colour:"red"});n.each(e,s),r.each(e,s);let a=o=>[[j(n.point[o],e.high[o]),H(r.point[o],e.low[o])],[j(r.point[o],e.high[o]),H(n.point[o],e.low[o])]];
for(let o of a(0))for(let l of a(1))n.search([...o,...l],{fuel:1e3,endless:100n},s);return[...i.values()]})}function xt({view:t,box:e},{from:n,to:r,endless:i}){
let s=[0,1].map(m=>r[m]-n[m]),a=S(s[0])>=S(s[1])?0:1,{low:o,high:l}=M(e,20n),h=s[a]>0n?re(l[a],r[a]):D(o[a],r[a]),[c,p]=t.corner(o);return[n[a],i?h:r[a]].map(m=>{
let u=D(l[a],re(o[a],m))-n[a],[f,v]=s.map((P,C)=>Number((n[C]-o[C])*256n+P*u*256n/s[a])/256);return[c+(f+.5)*t.scale,p-(v-.5)*t.scale]})}function Ee(t,e){let[{pen:n,
view:r},{from:i,to:s}]=[t,e];if(i[2]!==r.layer&&s[2]!==r.layer||i[0]===s[0]&&i[1]===s[1])return;let[[a,o],[l,h]]=xt(t,e),[c,p]=[Math.hypot(l-a,h-o),Math.max(2.5,
r.scale/7)];if(!(c>0&&Math.hypot(a,o)<1e6))return;let m=Math.max(c-r.scale/4,c/2),u=Math.max(0,m-2.6*p);n.save(),n.translate(a,o),n.rotate(Math.atan2(h-o,l-a)),
n.beginPath();let f=[.5,.5,1.5,0,-1.5,-.5,-.5];for(let[v,P]of[0,u,u,m,u,u,0].entries())n.lineTo(P,f[v]*p);n.fillStyle=wt[e.colour],n.fill(),n.restore()}function O({path:t,endless:e}){return t.slice(1).map((n,r)=>({from:t[r],to:n,endless:e&&r===t.length-2}))}function $e({from:t,to:e,endless:n},r){let[i,s]=[0,1].
map(a=>(r[a]-t[a])*(e[a]>t[a]?1n:-1n));return i===s&&i%2n===1n&&(n||r[0]<e[0]==t[0]<e[0])}var T=class{squares=new Map;swept=[];play(e){let[n,r]=[e.path[0],e.path[e.
path.length-1]],i=this.home(n);for(let s of e.jumps?O(e):[]){this.swept.push(s);for(let[a,{square:o}]of this.squares)$e(s,o)&&this.squares.set(a,{square:o})}this.
squares.set(n.join(),{square:n}),e.endless||this.squares.set(r.join(),{square:r,piece:e.piece,home:i})}home(e){let n=this.squares.get(e.join());return n?n.home:
this.isSwept(e)?void 0:e}isSwept(e){return this.swept.some(n=>$e(n,e))}};var B=class{point;bounds=[];tests=[];constructor(e){let n=e.steps.map(w);this.point=w(e.origin).map((r,i)=>[r,...n.map(s=>s[i])]);for(let{constant:r,coefficients:i,
relation:s,modulus:a}of e.where){let o=[r,...i].map(BigInt),l=BigInt(a??0),h=c=>l?c%l:c;s===">="?this.bounds.push(o):s==="=="&&!l?this.bounds.push(...U(o,0n)):this.
tests.push(c=>h(ie(o,c))===0n==(s==="=="))}}at(e){return this.point.map(n=>ie(n,e))}within({low:e,high:n}){return ne.flatMap(r=>[H(this.point[r],e[r]),j(this.point[r],
n[r])])}each(e,n,r=[]){let[i,s]=b(e),a={fuel:1e5+4*i*s,endless:1n};return this.search([...this.within(e),...r],a,n)}first(e){let n;return this.search(e,{fuel:1e4,
endless:64n},(r,i)=>(n={square:r,values:[...i]},!0)),n}search(e,n,r){let i=s=>this.tests.every(a=>a(s))&&r(this.at(s),s);return Me([...this.bounds,...e],this.point[0].
length-1,n,i)}};var K=(t,e)=>new Map(t.indices.map((n,r)=>[n,e[r]])),G=class{dimensions;turn;singles;patterns;gadgets;highlights;arrows;singleAt;constructor(e){this.dimensions=
e.dimensions,this.turn=e.turn,this.singles=e.pieces.map(([n,r,i])=>({piece:n,square:w(r),gadget:i})),this.singleAt=new Map(this.singles.map(n=>[n.square.join(),
n])),this.patterns=e.families.map(n=>({...n,squares:new B(n)})),this.gadgets=e.gadgets,this.highlights=e.marks.flatMap(({from:n,to:r})=>r?[]:[new B(n)]),this.arrows=
e.marks.flatMap(({from:n,to:r})=>r?[{from:new B(n),to:new B(r)}]:[])}each(e,n){for(let{square:r,piece:i}of this.singles)y(e,r)&&n(r,i);return this.patterns.map(
({squares:r,piece:i})=>r.each(e,s=>n(s,i))).every(Boolean)}at(e){let n=this.singleAt.get(e.join());if(n)return{...n,indices:new Map};for(let r of this.patterns){
let i=r.squares.first(r.squares.within({low:e,high:e}));if(i)return{...r,indices:K(r,i.values)}}}};function I(t,e){return e===null?[]:[...I(t,t.gadgets[e].parent),e]}function Z(t,e,n){let r=I(t,e);return n?r.find(i=>n.includes(t.gadgets[i].name)):r.find(i=>t.
gadgets[i].arguments.length)??r.at(0)}function Ae(t,e){return t.arguments.map(({constant:n,terms:r})=>r.reduce((i,[s,a])=>i+BigInt(a)*(e.get(s)??0n),BigInt(n)))}
function V(t,{gadget:e,indices:n}){let r=Ae(t.gadgets[e],n);return t.gadgets[e].name+(r.length?`(${r.join(", ")})`:"")}function fe(t,e){let n=r=>I(t,r.gadget).includes(
e);return{singles:t.singles.filter(n),patterns:t.patterns.filter(n)}}function Oe(t,e,{gadget:n,indices:r}){return t.gadgets[n].indices.flatMap(i=>{let s=r.get(i);
return s===void 0||!e.indices.includes(i)?[]:U([0n,...e.indices.map(a=>BigInt(a===i))],s)})}function be(t,e,n){let{singles:r,patterns:i}=fe(t,e.gadget),s=r.map(
a=>a.square).filter(a=>y(n,a));for(let a of i)a.squares.each(n,o=>s.push(o),Oe(t,a,e));return s}function ve(t,e,n){for(let[r,i]of t.gadgets.entries()){if(i.name!==
e||n&&n.length!==i.arguments.length)continue;let{singles:s,patterns:a}=fe(t,r),o=s.length?[new Map]:[];for(let c of a){let p=(n??[]).flatMap((u,f)=>{let v=new Map(
i.arguments[f].terms),P=[i.arguments[f].constant,...c.indices.map(C=>v.get(C)??0)];return U(P.map(BigInt),u)}),m=c.squares.first(p);m&&o.push(K(c,m.values))}let l=c=>i.
indices.reduce((p,m)=>p+S(c.get(m)??0n),0n),h=o.sort((c,p)=>Number(l(c)-l(p))).find(c=>!n||Ae(i,c).join()===n.join());if(h)return{gadget:r,indices:h}}}function Be(t,e){
let{singles:n,patterns:r}=fe(t,e.gadget),i=r.flatMap(l=>l.squares.first(Oe(t,l,e))??[]),s=[...n,...i].map(l=>l.square),a=L(Math.max(...b(L(s)))<=120?s:[s[0]]),o=L(
be(t,e,M(a,60n)));return{square:s[0],box:_(M(a,40n),o)?o:M(a,10n)}}function Ie(t,e){let n=new Map,r=0,i=o=>[o.offsetX,o.offsetY],s=(o,l)=>Math.hypot(o[0]-l[0],o[1]-l[1]);t.addEventListener("pointerdown",o=>{o.button===0&&(t.setPointerCapture(
o.pointerId),r=n.size?1/0:0,n.set(o.pointerId,i(o)))}),t.addEventListener("pointermove",o=>{let[l,h]=[n.get(o.pointerId),i(o)];if(!l)return e.hover(h);let c=[...n].
find(([p])=>p!==o.pointerId)?.[1];c?e.zoom(Math.max(1,s(h,c))/Math.max(1,s(l,c)),c):e.drag([h[0]-l[0],h[1]-l[1]]),r+=s(l,h),n.set(o.pointerId,h)}),t.addEventListener(
"pointerup",o=>{n.delete(o.pointerId)&&r<=6&&e.tap(i(o))}),t.addEventListener("pointercancel",o=>n.delete(o.pointerId));let a=o=>{o.preventDefault(),e.zoom(Math.
exp(-o.deltaY*(o.deltaMode?.05:.002)),i(o))};t.addEventListener("wheel",a,{passive:!1})}var ye=7,St={white:"#fff",red:"#c8322b",black:"#1a1a1a"},se=20;function Fe({pen:t,view:e,box:{low:n,high:r},colour:i}){let{scale:s}=e,[a,o]=e.corner([n[0],r[1]]),
[l,h]=[e.width+2*s,e.height+2*s];if(t.fillStyle=i(s<ye?"dark":"light"),t.fillRect(0,0,l,h),s<ye)return;t.beginPath();let c=Number(n[0]+r[1]+n[2]&1n);for(let p=a+
s;p<l;p+=2*s)t.rect(p,o,s,h);for(let p=o+c*s;p<h;p+=2*s)t.rect(a,p,l,s);t.fillStyle=i("dark"),t.fill("evenodd")}function Ce({pen:t,view:e,box:n,pieceAt:r},i){let[
{scale:s},[a,o],[l,h]]=[e,e.corner(n.low),b(n)],c=new Map;for(let p=0;p<h;p++)for(let m=0;m<l;m++){let u=r(m,p);if(!u)continue;let[f,v]=[a+m*s,o-p*s];s>=ye&&u!==
"void"?t.drawImage(i.get(u,s),f,v,s,s):(c.has(u)||c.set(u,new Path2D),c.get(u)?.rect(f,v,s,s))}for(let[p,m]of c)t.fillStyle=St[p.split(" ")[0]]??i.art[p][0].fill,
t.fill(m)}function X({pen:t,view:e},n,r,i){Object.assign(t,{fillStyle:r,globalAlpha:i}).beginPath();for(let s of n)s[2]===e.layer&&t.rect(...e.corner(s),e.scale,
e.scale);t.fill(),t.globalAlpha=1}function Re({pen:t,view:e,colour:n},r){Object.assign(t,{strokeStyle:n("accent"),lineWidth:2}),t.strokeRect(...e.corner(r),e.scale,
e.scale)}var kt="12px system-ui, sans-serif",oe=t=>`${t}`.length>14?`\u2026${`${t}`.slice(-9)}`:`${t}`;function ze({pen:t,box:e},n){return t.font=kt,Math.max(...[
e.low,e.high].map(r=>t.measureText(oe(r[n])).width))}var we=t=>ze(t,1)+8;function*Ne({view:t,box:e},n,r){let i=BigInt([1,2,5,10,20,50,100,200].find(s=>s*t.scale>=
r)??500);for(let s=A(e.low[n],i)*i;s<=e.high[n];s+=i)yield s}function De(t){let{pen:e,view:n,box:r,colour:i}=t,[s,a]=[we(t),n.height-se];Object.assign(e,{fillStyle:i(
"paper"),globalAlpha:.88}),e.fillRect(0,0,s,a),e.fillRect(0,a,n.width,se),Object.assign(e,{fillStyle:i("faint"),globalAlpha:1,textBaseline:"middle",textAlign:"c\
enter"});for(let o of Ne(t,0,ze(t,0)+12)){let l=n.corner([o,r.low[1]])[0]+n.scale/2,h=e.measureText(oe(o)).width/2;h<=l&&l<=n.width-h&&e.fillText(oe(o),l,a+11)}
e.textAlign="right";for(let o of Ne(t,1,24)){let l=n.corner([r.low[0],o])[1]+n.scale/2;6<l&&l<a-6&&e.fillText(oe(o),s-4,l)}}var He=["#1f6fb5","#b4530a","#22803f","#8347b5","#0d7d85","#b3306e","#6f7210"],N=17,je=40,qt=3;function Ge({box:t},e,n){let r=[...new Set(e.gadgets.map(i=>i.name))];
return n.map(i=>({...i,squares:i.squares.filter(s=>y(t,s)),colour:He[r.indexOf(i.gadget)%He.length]})).filter(i=>i.squares.length)}function Ve(t,e){for(let{squares:n,
colour:r}of e)X(t,n,r,.2)}function Pt({view:t},{squares:e},n){let r=e.map(o=>t.corner(o)).sort((o,l)=>o[1]-l[1]||o[0]-l[0]),i=Math.ceil(r.length/je),[s,a]=[(t.scale-
n)/2,(t.scale-N)/2];return r.filter((o,l)=>l%i===0||l===r.length-1).flatMap(([o,l])=>[{x:o+s,y:l-N-1,width:n},{x:o+t.scale+1,y:l+a,width:n},{x:o-n-1,y:l+a,width:n},
{x:o+s,y:l+t.scale+1,width:n}])}function Lt({view:t,box:e,pieceAt:n},{x:r,y:i,width:s}){let a=c=>t.squareAt(c).map((p,m)=>Number(p-e.low[m])),[o,l]=[a([r+1,i+N-
1]),a([r+s-1,i+1])],h=0;for(let c=o[0];c<=l[0];c++)for(let p=o[1];p<=l[1];p++)n(c,p)&&h++;return h}var Mt=(t,e)=>t.x<e.x+e.width+3&&e.x<t.x+t.width+3&&Math.abs(
t.y-e.y)<N+3;function Je(t,e){let{pen:n,view:r}=t,i=we(t),s=({x:l,y:h,width:c})=>l>=i&&h>=0&&l+c<=r.width&&h+N<=r.height-se;Object.assign(n,{font:"600 11px syst\
em-ui, sans-serif",textAlign:"center",textBaseline:"middle"});let a=[],o=new Map;for(let l of e){let h=o.get(l.gadget)??0;if(o.set(l.gadget,h+1),h>=je)continue;
let[c]=Pt(t,l,n.measureText(l.name).width+10).filter(p=>s(p)&&!a.some(m=>Mt(p,m))).map(p=>({...p,hidden:Lt(t,p)})).sort((p,m)=>p.hidden-m.hidden);!c||c.hidden>(a.
some(p=>p.gadget===l.gadget)?0:qt)||(a.push({...c,...l}),n.beginPath(),n.roundRect(c.x,c.y,c.width,N,4),Object.assign(n,{fillStyle:l.colour}).fill(),Object.assign(
n,{fillStyle:"#fff"}).fillText(l.name,c.x+c.width/2,c.y+N/2+.5))}return a.map(l=>l.name)}var ae=class{constructor(e,n,r){this.position=e;this.box=n;this.labelled=r;let[i,s]=b(n);this.files=i,this.start=new Array(i*s).fill(void 0),this.isWhole=e.each(
n,(a,o)=>{this.start[this.place(a)]=o})}position;box;labelled;isWhole;files;start;known;place([e,n]){return Number(n-this.box.low[1])*this.files+Number(e-this.box.
low[0])}after(e,n){let[{files:r,box:i},s,a]=[this,this.place(n),this.start.slice()];for(let o=0;e.swept.length&&o<a.length;o++){let l=()=>[i.low[0]+BigInt(o%r),
i.low[1]+BigInt(Math.floor(o/r))];a[o]&&e.isSwept(l())&&(a[o]=void 0)}for(let{square:o,piece:l}of e.squares.values())y(i,o)&&(a[this.place(o)]=l);return(o,l)=>a[s+
l*r+o]}get areas(){return this.known??=this.findAreas(),this.known}findAreas(){let{position:e,box:n,labelled:r}=this,i=new Map,s=(a,o,l)=>{let{name:h,indices:c}=e.
gadgets[a],p=`${a} ${c.map(u=>o.get(u))}`,m=i.get(p)??{gadget:h,name:V(e,{gadget:a,indices:o}),squares:[]};i.set(p,m),m.squares.push(l)};for(let a of e.singles.
filter(o=>y(n,o.square))){let o=Z(e,a.gadget,r);o!==void 0&&s(o,new Map,a.square)}for(let a of e.patterns){let o=Z(e,a.gadget,r);o!==void 0&&a.squares.each(n,(l,h)=>s(
o,K(a,h),l))}return[...i.values()]}};function xe(t){let e=t.getContext("2d");if(!e)throw new Error("this browser cannot draw on a canvas");return e}var le=class{constructor(e){this.art=e}art;images=new Map;get(e,n){
let r=Math.ceil(n*devicePixelRatio),i=this.images.get(e);if(i?.width===r)return i;let s=Object.assign(document.createElement("canvas"),{width:r,height:r}),a=Object.
assign(xe(s),{lineJoin:"round",lineCap:"round"});a.scale(r/100,r/100);for(let{path:o,fill:l,stroke:h,width:c}of this.art[e])l&&Object.assign(a,{fillStyle:l}).fill(
new Path2D(o)),h&&Object.assign(a,{strokeStyle:h,lineWidth:c}).stroke(new Path2D(o));return this.images.set(e,s),s}};var[We,Tt,Et]=[1.5,120,64],ce=class{middle=[0n,0n,0n];within=[.5,.5];scale=30;width=0;height=0;get layer(){return this.middle[2]}set layer(e){this.middle=[this.
middle[0],this.middle[1],e]}pan([e,n]){let r=[this.within[0]-e/this.scale,this.within[1]+n/this.scale];this.middle=this.middle.map((i,s)=>i+BigInt(Math.floor(r[s]??
0))),this.within=r.map(i=>i-Math.floor(i))}zoom(e,[n,r]=[this.width/2,this.height/2]){let[i,s]=[n-this.width/2,r-this.height/2];this.pan([-i,-s]),this.scale=Math.
min(Tt,Math.max(We,this.scale*e)),this.pan([i,s])}centre(e){this.middle=e,this.within=[.5,.5]}fit(e){let[n,r]=b(e).map(i=>i+2);this.middle=e.low.map((i,s)=>A(i+
e.high[s],2n)),this.within=[n,r].map(i=>i%2?.5:1),this.scale=Math.max(We,Math.min(Et,this.width/n,this.height/r))}corner(e){let[n,r]=[0,1].map(i=>Number(e[i]-this.
middle[i])-this.within[i]);return[this.width/2+n*this.scale,this.height/2-(r+1)*this.scale]}squareAt([e,n]){let r=[e-this.width/2,this.height/2-n],i=s=>BigInt(Math.
floor(r[s]/this.scale+this.within[s]));return[this.middle[0]+i(0),this.middle[1]+i(1),this.layer]}box(e=0){return{low:this.squareAt([-e,this.height+e]),high:this.
squareAt([this.width+e,-e])}}};var de=1.4,$t=4,_e={ArrowLeft:[-1n,0n,0n],ArrowRight:[1n,0n,0n],ArrowDown:[0n,-1n,0n],ArrowUp:[0n,1n,0n]},pe=(t,e,n,r)=>Object.assign(g(t,`${e} (${n})`,r),{ariaLabel:e}),
he=class{constructor(e,n){this.picture=e;this.options=n;let{canvas:r,view:i}=this;this.sprites=new le(n.art),this.names.ariaPressed="true",this.layers.append(pe(
"Layer \u2193","Layer below","Page Down",()=>this.changeLayer(-1n)),pe("Layer \u2191","Layer above","Page Up",()=>this.changeLayer(1n)));let s=d("div",{className:"\
tools"},this.layers,this.names,pe("\u2212","Zoom out","-",()=>this.zoom(1/de)),pe("+","Zoom in","+",()=>this.zoom(de)),g("Fit","The first view (0)",()=>this.fit())),
a=d("div",{className:"bar"},this.status,s);this.element=d("div",{className:"board"},d("div",{className:"pane"},r),a),Ie(r,{hover:o=>this.point(i.squareAt(o)),tap:o=>this.
click(i.squareAt(o)),drag:o=>this.change(()=>i.pan(o)),zoom:(o,l)=>this.change(()=>i.zoom(o,l))}),r.addEventListener("keydown",o=>this.press(o)),new ResizeObserver(
()=>this.redraw()).observe(r),this.show(e)}picture;options;element;canvas=d("canvas",{tabIndex:0,role:"application",ariaLabel:"The board. Arrow keys move the cu\
rsor; plus and minus zoom."});status=d("p",{role:"status"});layers=d("span");names=g("Names","Name the gadgets (L)",()=>this.toggleNames());view=new ce;sprites;sheet;cursor;selected;request=0;show(e){
e.position!==this.picture.position&&(this.sheet=this.selected=void 0),this.picture=e,this.layers.hidden=e.position.dimensions===2,this.names.hidden=!e.position.
gadgets.length||this.options.labelled?.length===0,this.redraw()}fit(e=this.picture.home){this.cursor=this.selected=void 0,this.change(()=>this.view.fit(e))}goTo(e){
this.selected=void 0,this.view.centre(e),this.point(e)}goToGadget(e){let{square:n,box:r}=Be(this.picture.position,e);this.fit(r),this.selected=e,this.point(n)}closeIn(e){
let n=Math.max(...b(L(e)))<=40;this.fit(M(L(n?e:[e[0]]),4n)),this.point(e[0])}reveal(e,n=[]){this.measure(),this.view.layer=e[2];let r=this.view.box(-Math.min(40,
this.view.scale)),i=L([e,...n.map(([s,a])=>[s,a,e[2]])]);b(i).some((s,a)=>s>b(r)[a])?y(r,e)||this.view.centre(e):_(r,i)||this.view.centre(i.low.map((s,a)=>(s+i.
high[a])/2n)),this.point(e)}focus(){this.canvas.focus({preventScroll:!0})}press(e){if(e.ctrlKey||e.metaKey||e.altKey)return;let{key:n}=e,r=this.picture.position.
dimensions===3;if(n in _e)this.moveCursor(_e[n].map(i=>e.shiftKey?10n*i:i));else if(n==="+"||n==="=")this.zoom(de);else if(n==="-")this.zoom(1/de);else if(n==="\
0")this.fit();else if(n.toLowerCase()==="l")this.toggleNames();else if(n==="PageUp"&&r)this.changeLayer(1n);else if(n==="PageDown"&&r)this.changeLayer(-1n);else if(n===
"Enter"&&e.target===this.canvas&&this.cursor)this.click(this.cursor);else return;e.preventDefault()}redraw(){this.request||=requestAnimationFrame(()=>{this.request=
0,this.draw()})}measure(){Object.assign(this.view,{width:this.canvas.clientWidth,height:this.canvas.clientHeight})}change(e){this.measure(),e(),this.cursor&&!y(
this.view.box(),this.cursor)&&(this.cursor=void 0),this.redraw()}zoom(e){this.change(()=>this.view.zoom(e))}point(e){this.view.layer=e[2],this.cursor=e,this.redraw()}click(e){
this.selected=void 0,this.point(e),this.options.onClick?.(e)}moveCursor(e){this.reveal((this.cursor??this.view.middle).map((n,r)=>n+e[r]))}changeLayer(e){this.view.
layer+=e,this.cursor&&=[this.cursor[0],this.cursor[1],this.view.layer],this.redraw()}toggleNames(){this.names.ariaPressed=`${this.names.ariaPressed!=="true"}`,this.
redraw()}pointed(e){let{position:n}=this.picture;if(!this.cursor)return{};let[r,i]=[z(this.cursor,n.dimensions),e.home(this.cursor)],s=i&&n.at(i);if(!s)return{words:r};
let{piece:a,indices:o}=s,l=I(n,s.gadget).map(c=>V(n,{gadget:c,indices:o})),h=Z(n,s.gadget);return{words:`${r} ${a}${l.length?` of ${l.join(" \u203A ")}`:""}`,placing:h===
void 0?void 0:{gadget:h,indices:o}}}draw(){let{canvas:e,view:n}=this,{position:r,changes:i=new T,highlights:s=[],arrows:a=[]}=this.picture;this.measure();let o=n.
box();(!this.sheet||!_(this.sheet.box,o)||b(this.sheet.box)[0]>8*b(o)[0])&&(this.sheet=new ae(r,n.box(200),this.options.labelled)),[e.width,e.height]=[n.width,n.
height].map(E=>Math.round(E*devicePixelRatio));let[l,h]=[xe(e),getComputedStyle(e)];l.scale(devicePixelRatio,devicePixelRatio);let c=E=>h.getPropertyValue(`--${E}`),
p={pen:l,view:n,box:o,colour:c,pieceAt:this.sheet.after(i,o.low)},u=this.names.ariaPressed==="true"&&n.scale>=$t?Ge(p,r,this.sheet.areas):[],f=[...s];for(let E of r.
highlights)E.each(o,ft=>f.push(ft));let v=this.pointed(i),P=this.selected??v.placing;Fe(p),Ve(p,u),P&&X(p,be(r,P,o),c("accent"),.3),X(p,f,"#f2c12e",.75),Ce(p,this.
sprites);let C=Je(p,u);for(let E of[...Te(r,o),...a])Ee(p,E);this.cursor&&Re(p,this.cursor),De(p);let qe=[r.dimensions===3&&`Layer z = ${n.layer}`,v.words,!this.
sheet.isWhole&&"Some pieces here are too hard to list, and are not drawn."].filter(Boolean).join(" \xB7 ");this.status.textContent!==qe&&(this.status.textContent=
this.status.title=qe),Object.assign(e.dataset,{window:`${o.low}:${o.high}`,names:C.join(" ")})}};var k=t=>t.charAt(0).toUpperCase()+t.slice(1),q=(t,e)=>`${t} ${e}${t===1?"":"s"}`;var Y=({file:t,line:e})=>`${t}:${e}`,Ue=({statement:t,position:e})=>t.startsWith(`${e} delays `);function Ke(t){return t.verdict==="proved"?"This is proved, aga\
inst every legal move.":t.verdict==="failed"?`This ${t.lemma?"lemma":"claim, or its line,"} is wrong.`:t.verdict==="undecided"?"The checker could not tell wheth\
er this is true.":Ue(t)?"This is not a proof. The line takes this long, which says nothing of the position's value.":`This is not proved. The author's line of p\
lay has this value, but at ${q(t.open.length,"turn")} other moves have not been ruled out.`}function Ze(t){if(t.verdict==="proved")return["The whole statement. \
The kernel has checked its proof."];if(t.verdict!=="conditional")return[];let e=[t.upper==="proved"&&`The upper bound: the value is at most ${t.claimed}.`,t.lower===
"proved"&&`The lower bound: the value is at least ${t.claimed}.`].filter(n=>n!==!1);return e.length&&!Ue(t)?e:["Nothing about the position's value."]}function Xe(t){
if(t.verdict!=="proved"&&t.verdict!=="conditional")return[];let e=t.verdict==="conditional";return[e&&"Each move of the line is legal, for all choices and param\
eters, on the whole infinite board.",e&&`The line has value ${t.value??t.claimed}.`,t.threats.length>0&&`Threats: ${t.threats.join(", ")}.`,t.lemmas.length>0&&`\
Lemmas: ${t.lemmas.join(", ")}.`].filter(n=>n!==!1)}var Ye=t=>[...new Set(t.open.flatMap(e=>e.assume??[]))];var Qe=3;function tt(t,e=()=>{}){let n=t.map((i,s)=>At(i,(a,o)=>e({verdict:s,list:a,at:o}))),r=!t.length&&ee("No claim is made about this position, so there is \
no verdict.");return d("section",{className:"ledger",ariaLabel:"The verdict"},...n,r)}function nt(t){return d("ul",{className:"verdicts"},...t.map(e=>d("li",{},
...rt(e))))}var ee=(...t)=>d("p",{className:"faint"},...t),et=t=>d("ul",{},...t.map(e=>d("li",{},...R(e))));function rt(t){return[d("strong",{className:`badge ${t.
verdict}`},k(t.verdict))," ",...R(t.statement)," ",t.case&&d("span",{className:"case"},`for ${t.case}`)]}function Q(t,e,...n){return d("section",{className:`par\
t ${t}`,ariaLabel:e},d("h3",{},e),...n)}function At(t,e){let n=t.verdict==="conditional",[r,i,s]=[Ze(t),Xe(t),n?Ye(t):[]];return d("article",{},d("h2",{},...rt(
t)),d("p",{},Ke(t)),t.faults.length>0&&Ot(t,e),r.length>0&&Q("proved","Proved",et(r)),i.length>0&&Q("verified","Verified",et(i)),n&&t.open.length>0&&It(t,s,e),s.
length>0&&Q("assumed","Assumed",ee("The author's own words. Nothing has checked them."),d("ol",{},...s.map(a=>d("li",{},d("q",{},a))))),t.derivation.length>0&&Nt(
t),ee(`Rules: ${t.rules}. Position digest: ${t.digest}. ${Y(t)}`))}function it(t,...e){if(!t)return d("li",{},...e);let n=g("Show","Show this on the board",()=>{});
return d("li",{className:"shows",onclick:t},n,...e)}function Ot(t,e){let n=t.faults.map((i,s)=>it(e("faults",s),d("p",{},...$(k(i))))),r=t.verdict==="failed"?"W\
hat is wrong":"What stopped the check";return Q(t.verdict,r,d("ul",{className:"entries"},...n))}function Bt(t,e){let n=[t.threats.length>0&&`Threat verified: ${t.
threats.join(", ")}.`,t.assume!==null&&`Rests on assumption ${e.indexOf(t.assume)+1}.`,`${Y(t)}${t.item?`, in ${t.item}`:""}`];return[d("p",{},`${k(t.side)}'s t\
urn at `,d("code",{},...$(t.move))," leaves out:"),d("ul",{},...t.uncovered.map(r=>d("li",{},...$(r)))),ee(n.filter(Boolean).join(" "))]}function It(t,e,n){let r=t.
open.map((o,l)=>it(n("open",l),...Bt(o,e))),i=o=>d("ul",{className:"entries"},...o),[s,{plays:a}]=[r.slice(Qe),t.refuter];return Q("conditional","Not covered",ee(
`${q(r.length,"open turn")}, where a move off the line might change the value.`,a>0&&` The refuter attacked ${q(a,"play")} in vain, which is no proof.`),i(r.slice(
0,Qe)),s.length>0&&d("details",{},d("summary",{},q(s.length,"more open turn")),i(s)))}function Nt(t){let e=t.derivation.map(({depth:n,what:r,value:i})=>{let s=d(
"li",{},...R(`${r}: ${i}`));return s.style.marginLeft=`${Math.min(n,8)}em`,s});return d("details",{},d("summary",{},"How the line's value is derived"),d("ul",{},
...e))}var[Ft,Ct]=[1e3,1e4],me="Write a square, such as 7, -(2 + 10^12), or a gadget.";function Se(t){let e=t.match(/\d+|\S/g)??[],n=l=>e[0]===l&&e.shift(),r=()=>{if(n(
"(")){let l=a();if(n(")"))return l}else if(/^\d/.test(e[0]??""))return BigInt(e.shift()??0);throw new RangeError(me)},i=()=>{if(n("-"))return-i();if(n("+"))return i();
let l=r();if(!n("^"))return l;let h=i();if(h<0n)throw new RangeError("An exponent cannot be negative.");if(`${l}`.length*Number(h)>Ct)throw new RangeError("That\
 number is too large.");return l**h},s=()=>{let l=i();for(;n("*");)l*=i();return l},a=()=>{let l=s();for(;e[0]==="+"||e[0]==="-";)l+=s();return l},o=[a()];for(;n(
",");)o.push(a());if(e.length)throw new RangeError(me);return o}function ot(t){if(t.length>Ft)throw new RangeError("That is too long.");let e=t.trim().replaceAll(
"\u2212","-").replace(/[×·]/g,"*"),[,n,r]=e.match(/^([\p{L}_][^\s(),]*)\s*(?:\((.*)\))?$/u)??[];if(n)return{gadget:n,arguments:r===void 0?void 0:Se(r)};try{return{
coordinates:Se(e)}}catch(i){if(!/^\(.*\)$/.test(e))throw i;return{coordinates:Se(e.slice(1,-1))}}}var ue=class{constructor(e,n,r){this.board=e;this.position=n;this.options=r;let i=d("form",{},this.input,d("button",{title:"Go to a square or a gadget (G)"},"Go"));
i.onsubmit=c=>{c.preventDefault(),this.go(this.input.value)},this.input.oninput=()=>this.problem.replaceChildren(),this.input.onkeydown=({key:c})=>{c==="Escape"&&
this.leave()};let s=n.gadgets.map(({name:c},p)=>({name:c,depth:I(n,p).length})),o=[...new Set(s.sort((c,p)=>c.depth-p.depth).map(({name:c})=>c))].flatMap(c=>ve(
n,c)??[]).map(c=>V(n,c)),l=o.find(c=>c.includes("("))??o.at(0);this.input.placeholder=`x, y${n.dimensions===3?", z":""}${l?`  or  ${l}`:""}`;let h=o.map(c=>g(c,
`Go to ${c}`,()=>this.go(c)));this.element=d("section",{className:"finder",ariaLabel:"Go to"},i,this.problem,d("div",{className:"gadgets"},...h))}board;position;options;element;input=d(
"input",{ariaLabel:"Square or gadget to go to",autocomplete:"off",autocapitalize:"off",spellcheck:!1});problem=d("p",{className:"problem",role:"alert"});focus(){
this.input.focus(),this.input.select()}leave(){this.problem.replaceChildren(),this.board.focus()}go(e){this.input.value=e;try{let n=ot(e);"gadget"in n?this.goToGadget(
n.gadget,n.arguments):this.goToSquare(n.coordinates)}catch(n){if(!(n instanceof RangeError))throw n;this.problem.textContent=n.message,this.problem.scrollIntoView(
{block:"nearest"});return}this.leave(),this.options.onArrival()}goToSquare(e){if(e.length<2||e.length>this.position.dimensions)throw new RangeError(me);this.board.
goTo(w(e))}goToGadget(e,n){let r=ve(this.position,e,n);if(!r)throw new RangeError(`This position has no ${e}${n?`(${n.join(", ")})`:""}.`);this.options.beforeGadget(),
this.board.goToGadget(r)}};var Rt=[["\u2190 \u2191 \u2192 \u2193","Move the cursor, by ten with Shift"],["+ - 0","Zoom in, zoom out, fit"],["PgUp PgDn","Change layer, in three dimensions"],
["L","Show or hide the names of gadgets"],["G","Go to a square or a gadget; Escape leaves the box"],["N P","One move on, one move back"],["Home End","The start \
and the end of the play"],["C","On to Black's next choice"],["A","Play or pause"]],zt=/^(Arrow|Page|Home$|End$)/;function st(t,e,n){document.addEventListener("k\
eydown",r=>{let{target:i,key:s}=r;if(r.defaultPrevented||r.ctrlKey||r.metaKey||r.altKey||i instanceof HTMLInputElement&&(i.type!=="range"||s.startsWith("Arrow"))||
zt.test(s)&&i instanceof Node&&e.contains(i))return;let a=n[s.toLowerCase()];if(!a)return t.press(r);r.preventDefault(),a()})}function at(){let t=Rt.flatMap(([n,
r])=>[d("dt",{},...n.split(" ").map(i=>d("kbd",{},i))),d("dd",{},r)]),e=d("p",{},"Drag to pan. Scroll or pinch to zoom.");return d("details",{className:"keys"},
d("summary",{},"Keys"),e,d("dl",{},...t))}var ke=({from:t,via:e=[],to:n,...r})=>({...r,path:[t,...e,n].map(w)}),Dt={set:"as set",claim:"as in the claim",smallest:"the smallest value allowed"};function lt(t){
let e=t.parameters.map(({name:r,value:i,reason:s})=>`${r} = ${i}, ${Dt[s]}`),n=[e.length>0&&`Shown for ${e.join("; ")}.`,t.is_opening&&`The page holds only the \
first ${q(t.moves.length,"half-move")}.`];return{position:new G(t),home:{low:w(t.window[0]),high:w(t.window[1])},moves:t.moves.map(ke),values:t.values,mate:t.mate,
note:n.filter(Boolean).join(" ")}}function Ht(t){let e=O(t),[{from:n,to:r}]=e;if(t.endless)return"jumps for ever, and leaves the board";let i=e.reduce((o,l)=>o+
S(l.to[0]-l.from[0])/2n,0n),s=n.map((o,l)=>(o+r[l])/2n),a=i===1n?z(s,2):`${i} pieces`;return`jumps to ${z(e[e.length-1].to,2)}, taking ${a}`}function ct({position:t,
moves:e,mate:n},r){let i=e[r-1];if(!i)return`${k(t.turn)} to move.`;let[s,a]=[i.path[0],i.path[i.path.length-1]].map(c=>z(c,t.dimensions)),o=i.jumps?Ht(i):`${i.
takes?"takes":"to"} ${a}`,l=r===e.length&&n||i.check&&"check",h=i.choices?` Black chooses ${i.choices.join(", ")}.`:"";return`${r} of ${e.length}. ${k(i.piece)}\
 ${s} ${o}${l?`, ${l}`:""}.${h}`}var jt=450,ge=class{constructor(e,n){this.board=e;this.main=n;this.line=n,this.slider.oninput=()=>this.step(this.slider.valueAsNumber);let r=d("div",{className:"\
words"},d("div",{},this.move,this.note),this.value);this.element=d("section",{className:"player",ariaLabel:"The play"},this.banner,r,this.controls)}board;main;element;keys={
home:g("Start","The start (Home)",()=>this.step(0)),p:g("Back","One move back (P)",()=>this.step(this.ply-1)),n:g("Next","One move on (N)",()=>this.step(this.ply+
1)),end:g("End","The end (End)",()=>this.step(this.line.moves.length)),c:g("Next choice","On to Black's next choice (C)",()=>this.step(this.nextChoice()+1)),a:g(
"Play","Play or pause (A)",()=>this.run(!this.timer))};line;ply=0;changes=new T;scene;timer;slider=d("input",{type:"range",min:"0",ariaLabel:"Half-moves played"});controls=d(
"div",{className:"controls"},...Object.values(this.keys),this.slider);banner=d("div",{className:"banner"});ordinal=d("output");value=d("p",{className:"value fai\
nt"},"Value of the rest of this line ",this.ordinal);move=d("p",{className:"move",ariaLive:"polite"});note=d("p",{className:"note faint"});seek(e){let{position:n,
home:r,moves:i,values:s,note:a}=this.line,o=Math.max(0,Math.min(i.length,e));for(o<this.ply&&([this.ply,this.changes]=[0,new T]);this.ply<o;)this.changes.play(i[this.
ply++]);this.line===this.main&&this.scene?.ply!==o&&(this.scene=void 0);let l=i[o-1],h=l?O(l).map(p=>({...p,colour:"red"})):[],c=this.scene?.ply===o?this.scene:
{arrows:h,highlights:l?.path};this.board.show({position:n,home:r,changes:this.changes,arrows:c.arrows,highlights:c.highlights}),this.banner.hidden=!this.scene,this.
value.hidden=o>=s.length,W(this.ordinal,...R(s[o]??"")),W(this.move,...$(ct(this.line,o))),this.note.textContent=a,this.controls.hidden=!i.length,Object.assign(
this.slider,{max:i.length,value:o}),this.keys.c.disabled=this.nextChoice()<0,o===i.length&&this.run(!1)}follow(){let e=this.line.moves[this.ply-1]?.path;e?this.
board.reveal(e[e.length-1],e):this.board.fit()}showScene(e){let n=e.line===this.main?"Close":"Main line",r=g(n,"Back to the page's own line",()=>this.closeScene());
W(this.banner,d("p",{role:"status"},...$(e.caption)),r),this.load(e.line,e.ply,e);let i=[...e.highlights,...e.arrows.flatMap(({from:s,to:a})=>[s,a])];i.length?this.
board.closeIn(i):this.follow()}closeScene(){let e=this.line!==this.main;this.load(this.main,e?0:this.ply),e&&this.follow()}load(e,n,r){this.run(!1),[this.line,this.
scene,this.ply,this.changes]=[e,r,0,new T],this.seek(n)}step(e){this.run(!1),this.seek(e),this.follow()}nextChoice(){return this.line.moves.findIndex((e,n)=>n>=
this.ply&&e.choices)}run(e){let n=()=>{this.seek(this.ply+1),this.follow()};clearInterval(this.timer),this.timer=e&&this.ply<this.line.moves.length?window.setInterval(
n,jt):void 0,this.keys.a.textContent=this.timer?"Pause":"Play"}};function Gt(t,e,{board:n,shared:r,skipped:i,detour:s}){return n===null&&!s.length?e:{position:n===null?e.position:new G(t.boards[n]),home:e.home,moves:[...e.moves.
slice(0,r),...s.map(ke)],values:[],mate:null,note:i?`Only the pieces near the move are drawn, as they stand after ${q(i,"half-move")}.`:"This is not the page's \
main line."}}function Vt(t,{verdict:e,list:n,at:r},{values:i,next:s,better:a}){let{open:o,faults:l}=t.claims[e],h=n==="open"?`${k(o[r].side)}'s open turn at ${Y(
o[r])}`:k(l[r]);return[i.length?`${h}, with ${i.join(", ")}.`:`${h}.`,s.length>0&&`The blue arrow is the ${n==="open"?"line's move":"move in question"}.`,a.length>
0&&"The green arrow is better."].filter(Boolean).join(" ")}function dt(t,e,n,r){let i=(s,a)=>O({path:s.map(w)}).map(o=>({...o,colour:a}));return{line:Gt(t,e,r),
ply:r.shared+r.detour.length,caption:Vt(t,n,r),arrows:[...i(r.next,"blue"),...i(r.better,"green")],highlights:r.squares.map(w)}}function pt(t){let{dataset:e}=document.documentElement,n=matchMedia("(prefers-color-scheme: dark)"),r=i=>{e.theme=i?"dark":"light",t()};return n.addEventListener(
"change",()=>r(n.matches)),r(n.matches),g("Theme","Switch between light and dark",()=>r(e.theme!=="dark"))}var x=JSON.parse(document.getElementById("data")?.textContent??""),te=lt(x),J=new he(te,{art:x.art,labelled:x.labelled}),F=new ge(J,te),ht=d("main",{},J.element,
F.element),mt=()=>ht.scrollIntoView({block:"nearest"});function Jt(t){let e=x.scenes[t.verdict][t.list][t.at];if(e)return()=>{F.showScene(dt(x,te,t,e)),mt()}}var ut=new ue(
J,te.position,{beforeGadget:()=>F.line.position!==te.position&&F.closeScene(),onArrival:mt}),gt=d("aside",{tabIndex:0,ariaLabel:"The ledger"},tt(x.claims,Jt),x.
doc&&d("section",{},d("h2",{},"The author's description"),d("p",{},x.doc)),at());document.querySelector("header")?.append(pt(()=>J.redraw()),nt(x.claims));document.
body.append(ht,ut.element,gt);var Wt=Object.entries(F.keys).map(([t,e])=>[t,()=>e.click()]);st(J,gt,{...Object.fromEntries(Wt),g:()=>ut.focus()});F.seek(x.ply);
J.fit();x.is_window_asked||F.follow();})();
