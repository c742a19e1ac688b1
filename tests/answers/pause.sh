while :;do set `shuf -n40 -e {2,3,4,5,6,7,8,9,10,10,10,10,11}{,,,,}{,,,}`;p=$1 d=$2 n=0;shift 2
while((p<21))&&echo "you=$p dealer=$d hint=$((p>(d>6?16:d>3?11:12)))"&&read r&&[ $r = 1 ];do((p+=$1,n++));shift;done
while((p<22&&d<18&&(p<21||n>1)));do((d+=$1));shift;echo "dealer=$d";done
echo "$p:$d => $((p>21?0:d>21||p>d?2:p==d))";read -p 'Enter to go on';done
