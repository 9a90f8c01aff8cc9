/* Built from web/ by `npm run bundle`. Do not edit. */
"use strict";(()=>{function h(t,e={},...n){let r=Object.assign(document.createElement(t),e);return _(r,...n),r}function _(t,...e){t.replaceChildren(...e.filter(n=>!!n))}function f(t,e,n){
return h("button",{type:"button",title:e,onclick:n},t)}function A(t){return t.split(/(\([^()]{1,24}\)|->|\b\w{1,12} = -?\d{1,12})/).map((n,r)=>r%2?h("span",{className:"\
unbroken"},n):n)}function R(t){return t.split(/\^(\d+|ω)/).map((e,n)=>n%2?h("sup",{},e):e)}var D=[0,1,2],y=t=>D.map(e=>BigInt(t[e]??0)),z=(t,e)=>`(${t.slice(0,e).join(", ")})`,S=t=>t<0n?-t:t,j=(t,e)=>t<e?t:e,ie=(t,e)=>t<e?e:t,O=(t,e)=>t/e-(t%e<0n?1n:0n),
w=({low:t,high:e},n)=>n.every((r,i)=>t[i]<=r&&r<=e[i]),U=(t,e)=>w(t,e.low)&&w(t,e.high),b=({low:t,high:e})=>[0,1].map(n=>Number(e[n]-t[n])+1);function L(t){let e=n=>D.
map(r=>t.map(i=>i[r]).reduce(n));return{low:e(j),high:e(ie)}}function M({low:t,high:e},n){return{low:[t[0]-n,t[1]-n,t[2]],high:[e[0]+n,e[1]+n,e[2]]}}var wt=t=>t.map(e=>-e),Le=(t,e)=>[t[0]+e,...t.slice(1)],H=(t,e)=>Le(t,-e),G=(t,e)=>Le(wt(t),e),K=(t,e)=>[H(t,e),G(t,e)];function oe(t,e){let n=t[0];for(let r=0;r<
e.length;r++)n+=t[r+1]*e[r];return n}var Me=(t,e)=>e===0n?S(t):Me(e,t%e),xt=400;function St(t,e){let n=[],r=t;for(let i=e;i>=1;i--){let o=r.filter(d=>d[i]>0n),s=r.
filter(d=>d[i]<0n),a=o.flatMap(d=>s.map(c=>d.map((p,m)=>p*-c[i]+c[m]*d[i]))),l=new Map;for(let d of[...r.filter(c=>c[i]===0n),...a.slice(0,xt)]){let c=d.slice(1).
reduce(Me,0n)||1n,p=d.map(g=>O(g,c)),m=p.slice(1).join(),u=l.get(m);(!u||p[0]<u[0])&&l.set(m,p)}r=[...l.values()],n.unshift({lower:o,upper:s})}return r.every(i=>i[0]>=
0n)?n:void 0}function se(t,e,{fuel:n,endless:r},i){let o=St(t,e);if(!o)return!0;let s=[],a=c=>O(oe(c,s),S(c[s.length+1])),l=c=>c.length?c.map(a).reduce(j):void 0,
d=()=>{if(s.length===e)return i(s)===!0;let[c,p]=[l(o[s.length].lower),l(o[s.length].upper)],m=c===void 0?p??0n:-c,u=c===void 0&&p!==void 0?-1n:1n,g=c===void 0||
p===void 0?r:p-m+1n;for(let v=0n;v<g&&n-- >0;v++){if(s.push(m+u*v),d())return!0;s.pop()}return!1};return d(),n>=0}var kt={red:"#c0281ccc",blue:"#0b63a8e0",green:"#0a8a44e0"};function Te(t,e){return t.arrows.flatMap(({from:n,to:r})=>{let i=new Map,o=(a,l)=>i.set(l.join(),{from:n.
at(l),to:r.at(l),colour:"red"});n.each(e,o),r.each(e,o);let s=a=>[[G(n.point[a],e.high[a]),H(r.point[a],e.low[a])],[G(r.point[a],e.high[a]),H(n.point[a],e.low[a])]];
for(let a of s(0))for(let l of s(1))n.search([...a,...l],{fuel:1e3,endless:100n},o);return[...i.values()]})}function qt({view:t,box:e},{from:n,to:r,endless:i}){
let o=[0,1].map(m=>r[m]-n[m]),s=S(o[0])>=S(o[1])?0:1,{low:a,high:l}=M(e,20n),d=o[s]>0n?ie(l[s],r[s]):j(a[s],r[s]),[c,p]=t.corner(a);return[n[s],i?d:r[s]].map(m=>{
let u=j(l[s],ie(a[s],m))-n[s],[g,v]=o.map((P,E)=>Number((n[E]-a[E])*256n+P*u*256n/o[s])/256);return[c+(g+.5)*t.scale,p-(v-.5)*t.scale]})}function Ee(t,e){let[{pen:n,
view:r},{from:i,to:o}]=[t,e];if(i[2]!==r.layer&&o[2]!==r.layer||i[0]===o[0]&&i[1]===o[1])return;let[[s,a],[l,d]]=qt(t,e),[c,p]=[Math.hypot(l-s,d-a),Math.max(2.5,
r.scale/7)];if(!(c>0&&Math.hypot(s,a)<1e6))return;let m=Math.max(c-r.scale/4,c/2),u=Math.max(0,m-2.6*p);n.save(),n.translate(s,a),n.rotate(Math.atan2(d-a,l-s)),
n.beginPath();let g=[.5,.5,1.5,0,-1.5,-.5,-.5];for(let[v,P]of[0,u,u,m,u,u,0].entries())n.lineTo(P,g[v]*p);n.fillStyle=kt[e.colour],n.fill(),n.restore()}function B({path:t,endless:e}){return t.slice(1).map((n,r)=>({from:t[r],to:n,endless:e&&r===t.length-2}))}function $e({from:t,to:e,endless:n},r){let[i,o]=[0,1].
map(s=>(r[s]-t[s])*(e[s]>t[s]?1n:-1n));return i===o&&i%2n===1n&&(n||r[0]<e[0]==t[0]<e[0])}var T=class{squares=new Map;swept=[];play(e){let[n,r]=[e.path[0],e.path[e.
path.length-1]],i=this.home(n);for(let o of e.jumps?B(e):[]){this.swept.push(o);for(let[s,{square:a}]of this.squares)$e(o,a)&&this.squares.set(s,{square:a})}this.
squares.set(n.join(),{square:n}),e.endless||this.squares.set(r.join(),{square:r,piece:e.piece,home:i});for(let o of e.also??[])this.squares.set(o.square.join(),
o)}home(e){let n=this.squares.get(e.join());return n?n.home:this.isSwept(e)?void 0:e}isSwept(e){return this.swept.some(n=>$e(n,e))}};var I=class{point;bounds=[];tests=[];constructor(e){let n=e.steps.map(y);this.point=y(e.origin).map((r,i)=>[r,...n.map(o=>o[i])]);for(let{constant:r,coefficients:i,
relation:o,modulus:s}of e.where){let a=[r,...i].map(BigInt),l=BigInt(s??0),d=c=>l?c%l:c;o===">="?this.bounds.push(a):o==="=="&&!l?this.bounds.push(...K(a,0n)):this.
tests.push(c=>d(oe(a,c))===0n==(o==="=="))}}at(e){return this.point.map(n=>oe(n,e))}within({low:e,high:n}){return D.flatMap(r=>[H(this.point[r],e[r]),G(this.point[r],
n[r])])}each(e,n,r=[]){let[i,o]=b(e),s={fuel:1e5+4*i*o,endless:1n};return this.search([...this.within(e),...r],s,n)}first(e){let n;return this.search(e,{fuel:1e4,
endless:64n},(r,i)=>(n={square:r,values:[...i]},!0)),n}search(e,n,r){let i=o=>this.tests.every(s=>s(o))&&r(this.at(o),o);return se([...this.bounds,...e],this.point[0].
length-1,n,i)}};var X=(t,e)=>new Map(t.indices.map((n,r)=>[n,e[r]])),V=class{dimensions;turn;singles;patterns;gadgets;highlights;arrows;singleAt;constructor(e){this.dimensions=
e.dimensions,this.turn=e.turn,this.singles=e.pieces.map(([n,r,i],o)=>({piece:n,square:y(r),gadget:i,number:o})),this.singleAt=new Map(this.singles.map(n=>[n.square.
join(),n])),this.patterns=e.families.map((n,r)=>({...n,squares:new I(n),number:e.pieces.length+r})),this.gadgets=e.gadgets,this.highlights=e.marks.flatMap(({from:n,
to:r})=>r?[]:[new I(n)]),this.arrows=e.marks.flatMap(({from:n,to:r})=>r?[{from:new I(n),to:new I(r)}]:[])}each(e,n){for(let{square:r,piece:i}of this.singles)w(e,
r)&&n(r,i);return this.patterns.map(({squares:r,piece:i})=>r.each(e,o=>n(o,i))).every(Boolean)}at(e){let n=this.singleAt.get(e.join());if(n)return{...n,indices:new Map};
for(let r of this.patterns){let i=r.squares.first(r.squares.within({low:e,high:e}));if(i)return{...r,indices:X(r,i.values)}}}};function N(t,e){return e===null?[]:[...N(t,t.gadgets[e].parent),e]}function Z(t,e,n){let r=N(t,e);return n?r.find(i=>n.includes(t.gadgets[i].name)):r.find(i=>t.
gadgets[i].arguments.length)??r.at(0)}function Ae(t,e){return t.arguments.map(({constant:n,terms:r})=>r.reduce((i,[o,s])=>i+BigInt(s)*(e.get(o)??0n),BigInt(n)))}
function J(t,{gadget:e,indices:n}){let r=Ae(t.gadgets[e],n);return t.gadgets[e].name+(r.length?`(${r.join(", ")})`:"")}function be(t,e){let n=r=>N(t,r.gadget).includes(
e);return{singles:t.singles.filter(n),patterns:t.patterns.filter(n)}}function Oe(t,e,{gadget:n,indices:r}){return t.gadgets[n].indices.flatMap(i=>{let o=r.get(i);
return o===void 0||!e.indices.includes(i)?[]:K([0n,...e.indices.map(s=>BigInt(s===i))],o)})}function ve(t,e,n){let{singles:r,patterns:i}=be(t,e.gadget),o=r.map(
s=>s.square).filter(s=>w(n,s));for(let s of i)s.squares.each(n,a=>o.push(a),Oe(t,s,e));return o}function ye(t,e,n){for(let[r,i]of t.gadgets.entries()){if(i.name!==
e||n&&n.length!==i.arguments.length)continue;let{singles:o,patterns:s}=be(t,r),a=o.length?[new Map]:[];for(let c of s){let p=(n??[]).flatMap((u,g)=>{let v=new Map(
i.arguments[g].terms),P=[i.arguments[g].constant,...c.indices.map(E=>v.get(E)??0)];return K(P.map(BigInt),u)}),m=c.squares.first(p);m&&a.push(X(c,m.values))}let l=c=>i.
indices.reduce((p,m)=>p+S(c.get(m)??0n),0n),d=a.sort((c,p)=>Number(l(c)-l(p))).find(c=>!n||Ae(i,c).join()===n.join());if(d)return{gadget:r,indices:d}}}function Be(t,e){
let{singles:n,patterns:r}=be(t,e.gadget),i=r.flatMap(l=>l.squares.first(Oe(t,l,e))??[]),o=[...n,...i].map(l=>l.square),s=L(Math.max(...b(L(o)))<=120?o:[o[0]]),a=L(
ve(t,e,M(s,60n)));return{square:o[0],box:U(M(s,40n),a)?a:M(s,10n)}}function Ie(t,e){let n=new Map,r=0,[i,o]=[void 0,!1],s=d=>[d.offsetX,d.offsetY],a=(d,c)=>Math.hypot(d[0]-c[0],d[1]-c[1]);t.addEventListener("pointerdown",d=>{d.
button===0&&(t.setPointerCapture(d.pointerId),[r,i,o]=n.size?[1/0,void 0,!1]:[0,s(d),!1],n.set(d.pointerId,s(d)))}),t.addEventListener("pointermove",d=>{let[c,p]=[
n.get(d.pointerId),s(d)];if(!c)return e.hover(p);let m=[...n].find(([u])=>u!==d.pointerId)?.[1];r=Math.max(r,i?a(i,p):0),!(r<=6)&&(i&&([i,o]=[void 0,e.grab(i)]),
o?e.hover(p):m?e.zoom(Math.max(1,a(p,m))/Math.max(1,a(c,m)),m):e.drag([p[0]-c[0],p[1]-c[1]]),n.set(d.pointerId,p))}),t.addEventListener("pointerup",d=>{n.delete(
d.pointerId)&&(o||r<=6)&&e.tap(s(d))}),t.addEventListener("pointercancel",d=>n.delete(d.pointerId)),t.addEventListener("touchend",d=>d.cancelable&&d.preventDefault());
let l=d=>{d.preventDefault(),e.zoom(Math.exp(-d.deltaY*(d.deltaMode?.05:.002)),s(d))};t.addEventListener("wheel",l,{passive:!1})}var we=7,Pt={white:"#fff",red:"#c8322b",black:"#1a1a1a"},le=20;function Fe({pen:t,view:e,box:{low:n,high:r},colour:i}){let{scale:o}=e,[s,a]=e.corner([n[0],r[1]]),
[l,d]=[e.width+2*o,e.height+2*o];if(t.fillStyle=i(o<we?"dark":"light"),t.fillRect(0,0,l,d),o<we)return;t.beginPath();let c=Number(n[0]+r[1]+n[2]&1n);for(let p=s+
o;p<l;p+=2*o)t.rect(p,a,o,d);for(let p=a+c*o;p<d;p+=2*o)t.rect(s,p,l,o);t.fillStyle=i("dark"),t.fill("evenodd")}function Ce({pen:t,view:e,box:n,pieceAt:r},i){let[
{scale:o},[s,a],[l,d]]=[e,e.corner(n.low),b(n)],c=new Map;for(let p=0;p<d;p++)for(let m=0;m<l;m++){let u=r(m,p);if(!u)continue;let[g,v]=[s+m*o,a-p*o];o>=we&&u!==
"void"?t.drawImage(i.get(u,o),g,v,o,o):(c.has(u)||c.set(u,new Path2D),c.get(u)?.rect(g,v,o,o))}for(let[p,m]of c)t.fillStyle=Pt[p.split(" ")[0]]??i.art[p][0].fill,
t.fill(m)}function Y({pen:t,view:e},n,r,i){Object.assign(t,{fillStyle:r,globalAlpha:i}).beginPath();for(let o of n)o[2]===e.layer&&t.rect(...e.corner(o),e.scale,
e.scale);t.fill(),t.globalAlpha=1}function Re({pen:t,view:e,colour:n},r){Object.assign(t,{strokeStyle:n("accent"),lineWidth:2}),t.strokeRect(...e.corner(r),e.scale,
e.scale)}var Lt="12px system-ui, sans-serif",ae=t=>`${t}`.length>14?`\u2026${`${t}`.slice(-9)}`:`${t}`;function De({pen:t,box:e},n){return t.font=Lt,Math.max(...[
e.low,e.high].map(r=>t.measureText(ae(r[n])).width))}var xe=t=>De(t,1)+8;function*Ne({view:t,box:e},n,r){let i=BigInt([1,2,5,10,20,50,100,200].find(o=>o*t.scale>=
r)??500);for(let o=O(e.low[n],i)*i;o<=e.high[n];o+=i)yield o}function ze(t){let{pen:e,view:n,box:r,colour:i}=t,[o,s]=[xe(t),n.height-le];Object.assign(e,{fillStyle:i(
"paper"),globalAlpha:.88}),e.fillRect(0,0,o,s),e.fillRect(0,s,n.width,le),Object.assign(e,{fillStyle:i("faint"),globalAlpha:1,textBaseline:"middle",textAlign:"c\
enter"});for(let a of Ne(t,0,De(t,0)+12)){let l=n.corner([a,r.low[1]])[0]+n.scale/2,d=e.measureText(ae(a)).width/2;d<=l&&l<=n.width-d&&e.fillText(ae(a),l,s+11)}
e.textAlign="right";for(let a of Ne(t,1,24)){let l=n.corner([r.low[0],a])[1]+n.scale/2;6<l&&l<s-6&&e.fillText(ae(a),o-4,l)}}var je=["#1f6fb5","#b4530a","#22803f","#8347b5","#0d7d85","#b3306e","#6f7210"],F=17,He=40,Mt=3;function Ge({box:t},e,n){let r=[...new Set(e.gadgets.map(i=>i.name))];
return n.map(i=>({...i,squares:i.squares.filter(o=>w(t,o)),colour:je[r.indexOf(i.gadget)%je.length]})).filter(i=>i.squares.length)}function Ve(t,e){for(let{squares:n,
colour:r}of e)Y(t,n,r,.2)}function Tt({view:t},{squares:e},n){let r=e.map(a=>t.corner(a)).sort((a,l)=>a[1]-l[1]||a[0]-l[0]),i=Math.ceil(r.length/He),[o,s]=[(t.scale-
n)/2,(t.scale-F)/2];return r.filter((a,l)=>l%i===0||l===r.length-1).flatMap(([a,l])=>[{x:a+o,y:l-F-1,width:n},{x:a+t.scale+1,y:l+s,width:n},{x:a-n-1,y:l+s,width:n},
{x:a+o,y:l+t.scale+1,width:n}])}function Et({view:t,box:e,pieceAt:n},{x:r,y:i,width:o}){let s=c=>t.squareAt(c).map((p,m)=>Number(p-e.low[m])),[a,l]=[s([r+1,i+F-
1]),s([r+o-1,i+1])],d=0;for(let c=a[0];c<=l[0];c++)for(let p=a[1];p<=l[1];p++)n(c,p)&&d++;return d}var $t=(t,e)=>t.x<e.x+e.width+3&&e.x<t.x+t.width+3&&Math.abs(
t.y-e.y)<F+3;function Je(t,e){let{pen:n,view:r}=t,i=xe(t),o=({x:l,y:d,width:c})=>l>=i&&d>=0&&l+c<=r.width&&d+F<=r.height-le;Object.assign(n,{font:"600 11px syst\
em-ui, sans-serif",textAlign:"center",textBaseline:"middle"});let s=[],a=new Map;for(let l of e){let d=a.get(l.gadget)??0;if(a.set(l.gadget,d+1),d>=He)continue;
let[c]=Tt(t,l,n.measureText(l.name).width+10).filter(p=>o(p)&&!s.some(m=>$t(p,m))).map(p=>({...p,hidden:Et(t,p)})).sort((p,m)=>p.hidden-m.hidden);!c||c.hidden>(s.
some(p=>p.gadget===l.gadget)?0:Mt)||(s.push({...c,...l}),n.beginPath(),n.roundRect(c.x,c.y,c.width,F,4),Object.assign(n,{fillStyle:l.colour}).fill(),Object.assign(
n,{fillStyle:"#fff"}).fillText(l.name,c.x+c.width/2,c.y+F/2+.5))}return s.map(l=>l.name)}function We({pen:t,view:e,box:n},r){Object.assign(t,{fillStyle:"#0a8a44"}).beginPath();for(let{from:i,step:o,length:s}of r){let a=D.flatMap(d=>[[i[d]-n.low[d],o[d]],
[n.high[d]-i[d],-o[d]]]),l=[[-1n,1n],...s===void 0?[]:[[s,-1n]],...a];se(l,1,{fuel:1e4,endless:1n},([d])=>{let[c,p]=e.corner(i.map((m,u)=>m+d*o[u])).map(m=>m+e.
scale/2);t.moveTo(c,p),t.arc(c,p,Math.max(1,e.scale/7),0,2*Math.PI)})}t.fill()}var ce=class{constructor(e,n,r){this.position=e;this.box=n;this.labelled=r;let[i,o]=b(n);this.files=i,this.start=new Array(i*o).fill(void 0),this.isWhole=e.each(
n,(s,a)=>{this.start[this.place(s)]=a})}position;box;labelled;isWhole;files;start;known;place([e,n]){return Number(n-this.box.low[1])*this.files+Number(e-this.box.
low[0])}after(e,n){let[{files:r,box:i},o,s]=[this,this.place(n),this.start.slice()];for(let a=0;e.swept.length&&a<s.length;a++){let l=()=>[i.low[0]+BigInt(a%r),
i.low[1]+BigInt(Math.floor(a/r))];s[a]&&e.isSwept(l())&&(s[a]=void 0)}for(let{square:a,piece:l}of e.squares.values())w(i,a)&&(s[this.place(a)]=l);return(a,l)=>s[o+
l*r+a]}get areas(){return this.known??=this.findAreas(),this.known}findAreas(){let{position:e,box:n,labelled:r}=this,i=new Map,o=(s,a,l)=>{let{name:d,indices:c}=e.
gadgets[s],p=`${s} ${c.map(u=>a.get(u))}`,m=i.get(p)??{gadget:d,name:J(e,{gadget:s,indices:a}),squares:[]};i.set(p,m),m.squares.push(l)};for(let s of e.singles.
filter(a=>w(n,a.square))){let a=Z(e,s.gadget,r);a!==void 0&&o(a,new Map,s.square)}for(let s of e.patterns){let a=Z(e,s.gadget,r);a!==void 0&&s.squares.each(n,(l,d)=>o(
a,X(s,d),l))}return[...i.values()]}};function Se(t){let e=t.getContext("2d");if(!e)throw new Error("this browser cannot draw on a canvas");return e}var Q=class{constructor(e){this.art=e}art;images=new Map;get(e,n){
let r=Math.ceil(n*devicePixelRatio),i=this.images.get(e);if(i?.width===r)return i;let o=Object.assign(document.createElement("canvas"),{width:r,height:r}),s=Object.
assign(Se(o),{lineJoin:"round",lineCap:"round"});s.scale(r/100,r/100);for(let{path:a,fill:l,stroke:d,width:c}of this.art[e])l&&Object.assign(s,{fillStyle:l}).fill(
new Path2D(a)),d&&Object.assign(s,{strokeStyle:d,lineWidth:c}).stroke(new Path2D(a));return this.images.set(e,o),o}};var[_e,At,Ot]=[1.5,120,64],de=class{middle=[0n,0n,0n];within=[.5,.5];scale=30;width=0;height=0;get layer(){return this.middle[2]}set layer(e){this.middle=[this.
middle[0],this.middle[1],e]}pan([e,n]){let r=[this.within[0]-e/this.scale,this.within[1]+n/this.scale];this.middle=this.middle.map((i,o)=>i+BigInt(Math.floor(r[o]??
0))),this.within=r.map(i=>i-Math.floor(i))}zoom(e,[n,r]=[this.width/2,this.height/2]){let[i,o]=[n-this.width/2,r-this.height/2];this.pan([-i,-o]),this.scale=Math.
min(At,Math.max(_e,this.scale*e)),this.pan([i,o])}centre(e){this.middle=e,this.within=[.5,.5]}fit(e,n=_e){let[r,i]=b(e).map(o=>o+2);this.middle=e.low.map((o,s)=>O(
o+e.high[s],2n)),this.within=[r,i].map(o=>o%2?.5:1),this.scale=Math.max(n,Math.min(Ot,this.width/r,this.height/i))}corner(e){let[n,r]=[0,1].map(i=>Number(e[i]-this.
middle[i])-this.within[i]);return[this.width/2+n*this.scale,this.height/2-(r+1)*this.scale]}squareAt([e,n]){let r=[e-this.width/2,this.height/2-n],i=o=>BigInt(Math.
floor(r[o]/this.scale+this.within[o]));return[this.middle[0]+i(0),this.middle[1]+i(1),this.layer]}box(e=0){return{low:this.squareAt([-e,this.height+e]),high:this.
squareAt([this.width+e,-e])}}};var pe=1.4,Bt=4,Ue={ArrowLeft:[-1n,0n,0n],ArrowRight:[1n,0n,0n],ArrowDown:[0n,-1n,0n],ArrowUp:[0n,1n,0n]},he=(t,e,n,r)=>Object.assign(f(t,`${e} (${n})`,r),{ariaLabel:e}),
me=class{constructor(e,n){this.picture=e;this.options=n;let{canvas:r,view:i}=this;this.sprites=new Q(n.art),this.names.ariaPressed="true",this.layers.append(he(
"Layer \u2193","Layer below","Page Down",()=>this.changeLayer(-1n)),he("Layer \u2191","Layer above","Page Up",()=>this.changeLayer(1n)));let o=h("div",{className:"\
tools"},this.layers,this.names,he("\u2212","Zoom out","-",()=>this.zoom(1/pe)),he("+","Zoom in","+",()=>this.zoom(pe)),f("Fit","The first view (0)",()=>this.fit())),
s=h("div",{className:"bar"},this.status,o);this.element=h("div",{className:"board"},h("div",{className:"pane"},r),s),Ie(r,{hover:a=>this.point(i.squareAt(a)),tap:a=>this.
click(i.squareAt(a)),grab:a=>{let l=n.canDrag?.(i.squareAt(a))??!1;return l&&this.click(i.squareAt(a),!0),l},drag:a=>this.change(()=>i.pan(a)),zoom:(a,l)=>this.
change(()=>i.zoom(a,l))}),r.addEventListener("keydown",a=>this.press(a)),new ResizeObserver(()=>this.redraw()).observe(r),this.show(e)}picture;options;element;canvas=h(
"canvas",{tabIndex:0,role:"application",ariaLabel:"The board. Arrow keys move the cursor; plus and minus zoom."});status=h("p",{role:"status"});layers=h("span");names=f(
"Names","Name the gadgets (L)",()=>this.toggleNames());view=new de;sprites;sheet;cursor;selected;request=0;get box(){return this.measure(),this.view.box()}show(e){
e.position!==this.picture.position&&(this.sheet=this.selected=void 0),e.art&&e.art!==this.sprites.art&&(this.sprites=new Q(e.art)),this.picture=e,this.layers.hidden=
e.position.dimensions===2,this.names.hidden=!e.position.gadgets.length||this.options.labelled?.length===0,this.redraw()}fit(e){this.cursor=this.selected=void 0,
this.change(()=>this.view.fit(e??this.picture.home,e?void 0:this.options.leastScale))}goTo(e){this.selected=void 0,this.view.centre(e),this.point(e)}goToGadget(e){
let{square:n,box:r}=Be(this.picture.position,e);this.fit(r),this.selected=e,this.point(n)}closeIn(e){let n=Math.max(...b(L(e)))<=40;this.fit(M(L(n?e:[e[0]]),4n)),
this.point(e[0])}reveal(e,n=[]){this.measure(),this.view.layer=e[2];let r=this.view.box(-Math.min(40,this.view.scale)),i=L([e,...n.map(([o,s])=>[o,s,e[2]])]);b(
i).some((o,s)=>o>b(r)[s])?w(r,e)||this.view.centre(e):U(r,i)||this.view.centre(i.low.map((o,s)=>(o+i.high[s])/2n)),this.point(e)}focus(){this.canvas.focus({preventScroll:!0})}press(e){
if(e.ctrlKey||e.metaKey||e.altKey)return;let{key:n}=e,r=this.picture.position.dimensions===3;if(n in Ue)this.moveCursor(Ue[n].map(i=>e.shiftKey?10n*i:i));else if(n===
"+"||n==="=")this.zoom(pe);else if(n==="-")this.zoom(1/pe);else if(n==="0")this.fit();else if(n.toLowerCase()==="l")this.toggleNames();else if(n==="PageUp"&&r)this.
changeLayer(1n);else if(n==="PageDown"&&r)this.changeLayer(-1n);else if(n==="Enter"&&e.target===this.canvas&&this.cursor)this.click(this.cursor);else return;e.preventDefault()}redraw(){
this.request||=requestAnimationFrame(()=>{this.request=0,this.draw()})}measure(){Object.assign(this.view,{width:this.canvas.clientWidth,height:this.canvas.clientHeight})}change(e){
this.measure(),e(),this.cursor&&!w(this.view.box(),this.cursor)&&(this.cursor=void 0),this.redraw()}zoom(e){this.change(()=>this.view.zoom(e))}point(e){this.view.
layer=e[2],this.cursor=e,this.redraw()}click(e,n=!1){this.selected=void 0,this.point(e),this.options.onClick?.(e,n)}moveCursor(e){this.reveal((this.cursor??this.
view.middle).map((n,r)=>n+e[r]))}changeLayer(e){this.view.layer+=e,this.cursor&&=[this.cursor[0],this.cursor[1],this.view.layer],this.redraw()}toggleNames(){this.
names.ariaPressed=`${this.names.ariaPressed!=="true"}`,this.redraw()}pointed(e){let{position:n}=this.picture;if(!this.cursor)return{};let[r,i]=[z(this.cursor,n.
dimensions),e.home(this.cursor)],o=i&&n.at(i);if(!o)return{words:r};let{piece:s,indices:a}=o,l=N(n,o.gadget).map(c=>J(n,{gadget:c,indices:a})),d=Z(n,o.gadget);return{
words:`${r} ${s}${l.length?` of ${l.join(" \u203A ")}`:""}`,placing:d===void 0?void 0:{gadget:d,indices:a}}}draw(){let{canvas:e,view:n}=this,{position:r,changes:i=new T,
highlights:o=[],arrows:s=[],rays:a=[]}=this.picture;this.measure();let l=n.box();(!this.sheet||!U(this.sheet.box,l)||b(this.sheet.box)[0]>8*b(l)[0])&&(this.sheet=
new ce(r,n.box(200),this.options.labelled)),[e.width,e.height]=[n.width,n.height].map($=>Math.round($*devicePixelRatio));let[d,c]=[Se(e),getComputedStyle(e)];d.
scale(devicePixelRatio,devicePixelRatio);let p=$=>c.getPropertyValue(`--${$}`),m={pen:d,view:n,box:l,colour:p,pieceAt:this.sheet.after(i,l.low)},g=this.names.ariaPressed===
"true"&&n.scale>=Bt?Ge(m,r,this.sheet.areas):[],v=[...o];for(let $ of r.highlights)$.each(l,yt=>v.push(yt));let P=this.pointed(i),E=this.selected??(this.picture.
isPlain?void 0:P.placing);Fe(m),Ve(m,g),E&&Y(m,ve(r,E,l),p("accent"),.3),Y(m,v,"#f2c12e",.75),Ce(m,this.sprites);let bt=Je(m,g);for(let $ of[...Te(r,l),...s])Ee(
m,$);We(m,a),this.cursor&&Re(m,this.cursor),ze(m);let Pe=[r.dimensions===3&&`Layer z = ${n.layer}`,P.words,!this.sheet.isWhole&&"Some pieces here are too hard t\
o list, and are not drawn."].filter(Boolean).join(" \xB7 ");this.status.textContent!==Pe&&(this.status.textContent=this.status.title=Pe);let vt=`${[n.scale,...n.
corner(l.low)]}`;Object.assign(e.dataset,{window:`${l.low}:${l.high}`,corner:vt,names:bt.join(" ")}),this.options.onView?.(l)}};var k=t=>t.charAt(0).toUpperCase()+t.slice(1),q=(t,e)=>`${t} ${e}${t===1?"":"s"}`;var ee=({file:t,line:e})=>`${t}:${e}`,Ke=({statement:t,position:e})=>t.startsWith(`${e} delays `);function Xe(t){return t.verdict==="proved"?"This is proved, ag\
ainst every legal move.":t.verdict==="failed"?`This ${t.lemma?"lemma":"claim, or its line,"} is wrong.`:t.verdict==="undecided"?"The checker could not tell whet\
her this is true.":Ke(t)?"This is not a proof. The line takes this long, which says nothing of the position's value.":`This is not proved. The author's line of \
play has this value, but at ${q(t.open.length,"turn")} other moves have not been ruled out.`}function Ze(t){if(t.verdict==="proved")return["The whole statement.\
 The kernel has checked its proof."];if(t.verdict!=="conditional")return[];let e=[t.upper==="proved"&&`The upper bound: the value is at most ${t.claimed}.`,t.lower===
"proved"&&`The lower bound: the value is at least ${t.claimed}.`].filter(n=>n!==!1);return e.length&&!Ke(t)?e:["Nothing about the position's value."]}function Ye(t){
if(t.verdict!=="proved"&&t.verdict!=="conditional")return[];let e=t.verdict==="conditional";return[e&&"Each move of the line is legal, for all choices and param\
eters, on the whole infinite board.",e&&`The line has value ${t.value??t.claimed}.`,t.threats.length>0&&`Threats: ${t.threats.join(", ")}.`,t.lemmas.length>0&&`\
Lemmas: ${t.lemmas.join(", ")}.`].filter(n=>n!==!1)}var Qe=t=>[...new Set(t.open.flatMap(e=>e.assume??[]))];var et=3;function nt(t,e=()=>{}){let n=t.map((i,o)=>It(i,(s,a)=>e({verdict:o,list:s,at:a}))),r=!t.length&&ne("No claim is made about this position, so there is \
no verdict.");return h("section",{className:"ledger",ariaLabel:"The verdict"},...n,r)}function rt(t){return h("ul",{className:"verdicts"},...t.map(e=>h("li",{},
...it(e))))}var ne=(...t)=>h("p",{className:"faint"},...t),tt=t=>h("ul",{},...t.map(e=>h("li",{},...R(e))));function it(t){return[h("strong",{className:`badge ${t.
verdict}`},k(t.verdict))," ",...R(t.statement)," ",t.case&&h("span",{className:"case"},`for ${t.case}`)]}function te(t,e,...n){return h("section",{className:`pa\
rt ${t}`,ariaLabel:e},h("h3",{},e),...n)}function It(t,e){let n=t.verdict==="conditional",[r,i,o]=[Ze(t),Ye(t),n?Qe(t):[]];return h("article",{},h("h2",{},...it(
t)),h("p",{},Xe(t)),t.faults.length>0&&Nt(t,e),r.length>0&&te("proved","Proved",tt(r)),i.length>0&&te("verified","Verified",tt(i)),n&&t.open.length>0&&Ct(t,o,e),
o.length>0&&te("assumed","Assumed",ne("The author's own words. Nothing has checked them."),h("ol",{},...o.map(s=>h("li",{},h("q",{},s))))),t.derivation.length>0&&
Rt(t),ne(`Rules: ${t.rules}${t.pieces?` with ${t.pieces.join(", ")}`:""}. `,`Position digest: ${t.digest}. ${ee(t)}`))}function ot(t,...e){if(!t)return h("li",{},
...e);let n=f("Show","Show this on the board",()=>{});return h("li",{className:"shows",onclick:t},n,...e)}function Nt(t,e){let n=t.faults.map((i,o)=>ot(e("fault\
s",o),h("p",{},...A(k(i))))),r=t.verdict==="failed"?"What is wrong":"What stopped the check";return te(t.verdict,r,h("ul",{className:"entries"},...n))}function Ft(t,e){
let n=[t.threats.length>0&&`Threat verified: ${t.threats.join(", ")}.`,t.assume!==null&&`Rests on assumption ${e.indexOf(t.assume)+1}.`,`${ee(t)}${t.item?`, in ${t.
item}`:""}`];return[h("p",{},`${k(t.side)}'s turn at `,h("code",{},...A(t.move))," leaves out:"),h("ul",{},...t.uncovered.map(r=>h("li",{},...A(r)))),ne(n.filter(
Boolean).join(" "))]}function Ct(t,e,n){let r=t.open.map((a,l)=>ot(n("open",l),...Ft(a,e))),i=a=>h("ul",{className:"entries"},...a),[o,{plays:s}]=[r.slice(et),t.
refuter];return te("conditional","Not covered",ne(`${q(r.length,"open turn")}, where a move off the line might change the value.`,s>0&&` The refuter attacked ${q(
s,"play")} in vain, which is no proof.`),i(r.slice(0,et)),o.length>0&&h("details",{},h("summary",{},q(o.length,"more open turn")),i(o)))}function Rt(t){let e=t.
derivation.map(({depth:n,what:r,value:i})=>{let o=h("li",{},...R(`${r}: ${i}`));return o.style.marginLeft=`${Math.min(n,8)}em`,o});return h("details",{},h("summ\
ary",{},"How the line's value is derived"),h("ul",{},...e))}var[Dt,zt]=[1e3,1e4],ue="Write a square, such as 7, -(2 + 10^12), or a gadget.";function ke(t){let e=t.match(/\d+|\S/g)??[],n=l=>e[0]===l&&e.shift(),r=()=>{if(n(
"(")){let l=s();if(n(")"))return l}else if(/^\d/.test(e[0]??""))return BigInt(e.shift()??0);throw new RangeError(ue)},i=()=>{if(n("-"))return-i();if(n("+"))return i();
let l=r();if(!n("^"))return l;let d=i();if(d<0n)throw new RangeError("An exponent cannot be negative.");if(`${l}`.length*Number(d)>zt)throw new RangeError("That\
 number is too large.");return l**d},o=()=>{let l=i();for(;n("*");)l*=i();return l},s=()=>{let l=o();for(;e[0]==="+"||e[0]==="-";)l+=o();return l},a=[s()];for(;n(
",");)a.push(s());if(e.length)throw new RangeError(ue);return a}function st(t){if(t.length>Dt)throw new RangeError("That is too long.");let e=t.trim().replaceAll(
"\u2212","-").replace(/[×·]/g,"*"),[,n,r]=e.match(/^([\p{L}_][^\s(),]*)\s*(?:\((.*)\))?$/u)??[];if(n)return{gadget:n,arguments:r===void 0?void 0:ke(r)};try{return{
coordinates:ke(e)}}catch(i){if(!/^\(.*\)$/.test(e))throw i;return{coordinates:ke(e.slice(1,-1))}}}var fe=class{constructor(e,n,r){this.board=e;this.position=n;this.options=r;let i=h("form",{},this.input,h("button",{title:"Go to a square or a gadget (G)"},"Go"));
i.onsubmit=c=>{c.preventDefault(),this.go(this.input.value)},this.input.oninput=()=>this.problem.replaceChildren(),this.input.onkeydown=({key:c})=>{c==="Escape"&&
this.leave()};let o=n.gadgets.map(({name:c},p)=>({name:c,depth:N(n,p).length})),a=[...new Set(o.sort((c,p)=>c.depth-p.depth).map(({name:c})=>c))].flatMap(c=>ye(
n,c)??[]).map(c=>J(n,c)),l=a.find(c=>c.includes("("))??a.at(0);this.input.placeholder=`x, y${n.dimensions===3?", z":""}${l?`  or  ${l}`:""}`;let d=a.map(c=>f(c,
`Go to ${c}`,()=>this.go(c)));this.element=h("section",{className:"finder",ariaLabel:"Go to"},i,this.problem,h("div",{className:"gadgets"},...d))}board;position;options;element;input=h(
"input",{ariaLabel:"Square or gadget to go to",autocomplete:"off",autocapitalize:"off",spellcheck:!1});problem=h("p",{className:"problem",role:"alert"});focus(){
this.input.focus(),this.input.select()}leave(){this.problem.replaceChildren(),this.board.focus()}go(e){this.input.value=e;try{let n=st(e);"gadget"in n?this.goToGadget(
n.gadget,n.arguments):this.goToSquare(n.coordinates)}catch(n){if(!(n instanceof RangeError))throw n;this.problem.textContent=n.message,this.problem.scrollIntoView(
{block:"nearest"});return}this.leave(),this.options.onArrival()}goToSquare(e){if(e.length<2||e.length>this.position.dimensions)throw new RangeError(ue);this.board.
goTo(y(e))}goToGadget(e,n){let r=ye(this.position,e,n);if(!r)throw new RangeError(`This position has no ${e}${n?`(${n.join(", ")})`:""}.`);this.options.beforeGadget(),
this.board.goToGadget(r)}};var jt=[["\u2190 \u2191 \u2192 \u2193","Move the cursor, by ten with Shift"],["+ - 0","Zoom in, zoom out, fit"],["PgUp PgDn","Change layer, in three dimensions"],
["L","Show or hide the names of gadgets"],["G","Go to a square or a gadget; Escape leaves the box"],["N P","One move on, one move back"],["Home End","The start \
and the end of the play"],["C","On to Black's next choice"],["A","Play or pause"]],Ht=/^(Arrow|Page|Home$|End$)/;function at(t,e,n){document.addEventListener("k\
eydown",r=>{let{target:i,key:o}=r;if(r.defaultPrevented||r.ctrlKey||r.metaKey||r.altKey||i instanceof HTMLInputElement&&(i.type!=="range"||o.startsWith("Arrow"))||
Ht.test(o)&&i instanceof Node&&e.contains(i))return;let s=n[o.toLowerCase()];if(!s)return t.press(r);r.preventDefault(),s()})}function lt(){let t=jt.flatMap(([n,
r])=>[h("dt",{},...n.split(" ").map(i=>h("kbd",{},i))),h("dd",{},r)]),e=h("p",{},"Drag to pan. Scroll or pinch to zoom.");return h("details",{className:"keys"},
h("summary",{},"Keys"),e,h("dl",{},...t))}var qe=({from:t,via:e=[],to:n,also:r=[],...i})=>({...i,also:r.map(([o,s])=>({square:y(o),piece:s??void 0})),path:[t,...e,n].map(y)}),Gt={set:"as set",claim:"as \
in the claim",smallest:"the smallest value allowed"};function ct(t){let e=t.parameters.map(({name:r,value:i,reason:o})=>`${r} = ${i}, ${Gt[o]}`),n=[e.length>0&&
`Shown for ${e.join("; ")}.`,t.is_opening&&`The page holds only the first ${q(t.moves.length,"half-move")}.`];return{position:new V(t),home:{low:y(t.window[0]),
high:y(t.window[1])},moves:t.moves.map(qe),values:t.values,mate:t.mate,note:n.filter(Boolean).join(" ")}}function Vt(t){let e=B(t),[{from:n,to:r}]=e;if(t.endless)
return"jumps for ever, and leaves the board";let i=e.reduce((a,l)=>a+S(l.to[0]-l.from[0])/2n,0n),o=n.map((a,l)=>(a+r[l])/2n),s=i===1n?z(o,2):`${i} pieces`;return`\
jumps to ${z(e[e.length-1].to,2)}, taking ${s}`}function dt({position:t,moves:e,mate:n},r){let i=e[r-1];if(!i)return`${k(t.turn)} to move.`;let[o,s]=[i.path[0],
i.path[i.path.length-1]].map(c=>z(c,t.dimensions)),a=i.jumps?Vt(i):`${i.takes?"takes":"to"} ${s}`,l=r===e.length&&n||i.check&&"check",d=i.choices?` Black choose\
s ${i.choices.join(", ")}.`:"";return`${r} of ${e.length}. ${k(i.piece)} ${o} ${a}${l?`, ${l}`:""}.${d}`}var Jt=450,ge=class{constructor(e,n){this.board=e;this.main=n;this.line=n,this.slider.oninput=()=>this.step(this.slider.valueAsNumber);let r=h("div",{className:"\
words"},h("div",{},this.move,this.note),this.value);this.element=h("section",{className:"player",ariaLabel:"The play"},this.banner,r,this.controls)}board;main;element;keys={
home:f("Start","The start (Home)",()=>this.step(0)),p:f("Back","One move back (P)",()=>this.step(this.ply-1)),n:f("Next","One move on (N)",()=>this.step(this.ply+
1)),end:f("End","The end (End)",()=>this.step(this.line.moves.length)),c:f("Next choice","On to Black's next choice (C)",()=>this.step(this.nextChoice()+1)),a:f(
"Play","Play or pause (A)",()=>this.run(!this.timer))};line;ply=0;changes=new T;scene;timer;slider=h("input",{type:"range",min:"0",ariaLabel:"Half-moves played"});controls=h(
"div",{className:"controls"},...Object.values(this.keys),this.slider);banner=h("div",{className:"banner"});ordinal=h("output");value=h("p",{className:"value fai\
nt"},"Value of the rest of this line ",this.ordinal);move=h("p",{className:"move",ariaLive:"polite"});note=h("p",{className:"note faint"});seek(e){let{position:n,
home:r,moves:i,values:o,note:s}=this.line,a=Math.max(0,Math.min(i.length,e));for(a<this.ply&&([this.ply,this.changes]=[0,new T]);this.ply<a;)this.changes.play(i[this.
ply++]);this.line===this.main&&this.scene?.ply!==a&&(this.scene=void 0);let l=i[a-1],d=l?B(l).map(p=>({...p,colour:"red"})):[],c=this.scene?.ply===a?this.scene:
{arrows:d,highlights:l?.path};this.board.show({position:n,home:r,changes:this.changes,arrows:c.arrows,highlights:c.highlights}),this.banner.hidden=!this.scene,this.
value.hidden=a>=o.length,_(this.ordinal,...R(o[a]??"")),_(this.move,...A(dt(this.line,a))),this.note.textContent=s,this.controls.hidden=!i.length,Object.assign(
this.slider,{max:i.length,value:a}),this.keys.c.disabled=this.nextChoice()<0,a===i.length&&this.run(!1)}repaint(){this.seek(this.ply)}pause(){this.run(!1)}follow(){
let e=this.line.moves[this.ply-1]?.path;e?this.board.reveal(e[e.length-1],e):this.board.fit()}showScene(e){let n=e.line===this.main?"Close":"Main line",r=f(n,"B\
ack to the page's own line",()=>this.closeScene());_(this.banner,h("p",{role:"status"},...A(e.caption)),r),this.load(e.line,e.ply,e);let i=[...e.highlights,...e.
arrows.flatMap(({from:o,to:s})=>[o,s])];i.length?this.board.closeIn(i):this.follow()}closeScene(){let e=this.line!==this.main;this.load(this.main,e?0:this.ply),
e&&this.follow()}load(e,n,r){this.run(!1),[this.line,this.scene,this.ply,this.changes]=[e,r,0,new T],this.seek(n)}step(e){this.run(!1),this.seek(e),this.follow()}nextChoice(){
return this.line.moves.findIndex((e,n)=>n>=this.ply&&e.choices)}run(e){let n=()=>{this.seek(this.ply+1),this.follow()};clearInterval(this.timer),this.timer=e&&this.
ply<this.line.moves.length?window.setInterval(n,Jt):void 0,this.keys.a.textContent=this.timer?"Pause":"Play"}};function Wt(t,e,{board:n,shared:r,skipped:i,detour:o}){return n===null&&!o.length?e:{position:n===null?e.position:new V(t.boards[n]),home:e.home,moves:[...e.moves.
slice(0,r),...o.map(qe)],values:[],mate:null,note:i?`Only the pieces near the move are drawn, as they stand after ${q(i,"half-move")}.`:"This is not the page's \
main line."}}function _t(t,{verdict:e,list:n,at:r},{values:i,next:o,better:s}){let{open:a,faults:l}=t.claims[e],d=n==="open"?`${k(a[r].side)}'s open turn at ${ee(
a[r])}`:k(l[r]);return[i.length?`${d}, with ${i.join(", ")}.`:`${d}.`,o.length>0&&`The blue arrow is the ${n==="open"?"line's move":"move in question"}.`,s.length>
0&&"The green arrow is better."].filter(Boolean).join(" ")}function pt(t,e,n,r){let i=(o,s)=>B({path:o.map(y)}).map(a=>({...a,colour:s}));return{line:Wt(t,e,r),
ply:r.shared+r.detour.length,caption:_t(t,n,r),arrows:[...i(r.next,"blue"),...i(r.better,"green")],highlights:r.squares.map(y)}}function ht(t){let{dataset:e}=document.documentElement,n=matchMedia("(prefers-color-scheme: dark)"),r=i=>{e.theme=i?"dark":"light",t()};return n.addEventListener(
"change",()=>r(n.matches)),r(n.matches),f("Theme","Switch between light and dark",()=>r(e.theme!=="dark"))}var x=JSON.parse(document.getElementById("data")?.textContent??""),re=ct(x),W=new me(re,{art:x.art,labelled:x.labelled}),C=new ge(W,re),mt=h("main",{},W.element,
C.element),ut=()=>mt.scrollIntoView({block:"nearest"});function Ut(t){let e=x.scenes[t.verdict][t.list][t.at];if(e)return()=>{C.showScene(pt(x,re,t,e)),ut()}}var ft=new fe(
W,re.position,{beforeGadget:()=>C.line.position!==re.position&&C.closeScene(),onArrival:ut}),gt=h("aside",{tabIndex:0,ariaLabel:"The ledger"},nt(x.claims,Ut),x.
doc&&h("section",{},h("h2",{},"The author's description"),h("p",{},x.doc)),lt());document.querySelector("header")?.append(ht(()=>W.redraw()),rt(x.claims));document.
body.append(mt,ft.element,gt);var Kt=Object.entries(C.keys).map(([t,e])=>[t,()=>e.click()]);at(W,gt,{...Object.fromEntries(Kt),g:()=>ft.focus()});C.seek(x.ply);
W.fit();x.is_window_asked||C.follow();})();
