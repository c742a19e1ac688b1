$|=1;sub c{splice@s,rand@s,1}
sub u{$p=$d=0;$p+=$_ for@p;$d+=$_ for@d}
while(1){@s=(2..11,10,10,10)x20;@p=@d=();
$c=c;push@p,$c;u;$c=c;push@d,$c;u;
while(u,$p<21){$h=$p<=($d>6?16:11+($d<4));say"$p $d ",$h;defined($_=<STDIN>)||exit;chomp;last unless /h/;$c=c;push@p,$c;u;}
u;$b=$p==21&&@p==2;
if($p<22&&!$b){while($d<17){$c=c;push@d,$c;u;}}
$r=$p>21?-1:$b||$d>21?1:$p<=>$d;say"$p $d ",("tie",win,lose)[$r];last}
