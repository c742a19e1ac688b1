u[260],r,p,d,n;c(){for(;u[r=rand()%260]++;);r%=13;return r>9?10:r+2;}
main(){for(srand(time(0));;){bzero(u,1040);p=c();d=c();for(n=0;printf("%d|%d",p,d),p<21&&printf(" %c ",p>(d>6?16:11+(d<4))?83:72)&&getchar()>10&&getchar();n++)p+=c();
if(p>20)puts("");for(;p<21+(n>1)&d<18;printf("%d|%d\n",p,d))d+=c();puts(p>21|p<d&d<22?"L":p-d?"W":"T");}}
