u[260],r,p,d,n;c(){for(;u[r=rand()%260]++;);r%=13;return r>9?10:r+2;}
main(){srand(time(0));p=c();p+=c();n=p==21;d=c();for(;p<21;p+=c()){printf("You have %d, dealer shows %d. You should %s.\n[d]raw or [p]ass: ",p,d,p>(d>6?16:11+(d<4))?"hit":"stay");scanf(" %c",&r);if((char)r!='d')break;}
if(n)return!puts("Blackjack");for(;d<17;)d+=c();printf("You %d, dealer %d: %s\n",p,d,p>21?"bust":d>21||p>d?"won":p<d?"lost":"tied");}
